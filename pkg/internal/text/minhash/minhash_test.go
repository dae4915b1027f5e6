package minhash

import (
	"fmt"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

func words(from, to int) string {
	var all []string
	for i := from; i < to; i++ {
		all = append(all, fmt.Sprint("w", i))
	}
	return strings.Join(all, " ")
}

// The wanted hash is of the 128 slots as a plain Python reading of the format gives them.
func TestSketchFollowsTheFormat(t *testing.T) {
	const want = "359a6109402553284359f5399868de816a180fdef8d8c0f728140a9a800a0edf"
	sketch := OfLongLatin("İstanbul’s FERRY, see HTTPS://x.example/a?b=c\u00a0now: " + words(0, 45))
	if got := digest.Of(fmt.Sprint(sketch.slots)); got != want {
		t.Errorf("the slots %v hash to %s", sketch.slots, got)
	}
}

func TestMatches(t *testing.T) {
	for name, c := range map[string]struct {
		a, b string
		want bool
	}{
		"forty runs":               {words(0, 44), words(0, 44), true},
		"thirty-nine runs":         {words(0, 43), words(0, 43), true},
		"short, one phrase shared": {words(0, 12), words(5, 17), false},
		"three words":              {"Limit: 12 tonnes", "limit 12 tonnes", true},
		"no word":                  {"...", "...", false},
		"Russian":                  {"Мост выдерживает не более двенадцати тонн.", "Мост выдерживает не более двенадцати тонн!", true},
		"Chinese":                  {"这座桥梁限重十二吨，卡车必须绕行。", "转载：这座桥梁限重十二吨，卡车必须绕行。", true},
		"other Chinese":            {"这座桥梁限重十二吨，卡车必须绕行。", "市政府说桥梁限重十二吨，已经多年未变。", false},
		"another frame":            {words(0, 300), words(900, 950) + " " + words(0, 300), true},
		"one long quote":           {words(0, 300), words(270, 600), false},
	} {
		if got := Of(c.a).Matches(Of(c.b)); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
