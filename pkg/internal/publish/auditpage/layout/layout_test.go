package layout

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/text/worddiff"
	"github.com/citekit/citekit/testscripts/soak"
)

// textWithClaims writes each claim as {N text}.
func textWithClaims(page *Page, mark bool) string {
	var out strings.Builder
	for _, b := range page.Blocks {
		for _, row := range b.Rows {
			for _, cell := range row.Cells {
				for _, segment := range cell.Segments() {
					text := (&Cell{runs: segment.Runs}).String()
					if segment.Claim > 0 && mark {
						text = fmt.Sprintf("{%d %s}", segment.Claim, text)
					}
					out.WriteString(text)
				}
			}
		}
	}
	return out.String()
}

func TestPlace(t *testing.T) {
	for _, c := range []struct {
		markdown string
		claims   []string
		want     string
	}{
		{"It is old. It is **very** big [1]. No.", []string{"It is very big."}, "It is old. {1 It is very big [1].} No."},
		{"It sails [1]. It sails [2].", []string{"It sails.", "It sails."}, "{1 It sails [1].} {2 It sails [2].}"},
		{"It opened in 1987\\.2 It shut 3, then\nfell.", []string{"It opened in 1987.", "It shut, then fell."}, "{1 It opened in 1987.2} {2 It shut 3, then fell.}"},
		{"“Go” he said.[^b][^a]\n\n[^a]: A\n\n[^b]: B", []string{"“Go” he said."}, "{1 “Go” he said.[b][a]}BA"},
		{"It sails [3](https://a.example).", []string{"It sails."}, "{1 It sails [3].}"},
		{"It sails[a.example](https://a.example)", []string{"It sails"}, "{1 It sails}\u2009a.example"},
		{"船は速い[1]。港は古い[2]。", []string{"港は古い。"}, "船は速い[1]。{1 港は古い[2]。}"},
		{"A <b>tag</b> ![map](x.png) &amp; more", []string{"Something else."}, "A <b>tag</b> [image: map] & more"},
	} {
		page := Parse(c.markdown)
		for i, claim := range c.claims {
			page.Place(i+1, 1, worddiff.Unmarked(claim))
		}
		if got := textWithClaims(page, true); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestPlacingLosesNoText(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		markdown := rapid.StringMatching(`(a|b|1|東| |\. |\n|\n\n|\*|\[|\]|\(|"|\||- |> |# |<b>|\[\^1\]:?|\n\|-\|\n){0,40}`).Draw(t, "markdown")
		page := Parse(markdown)
		want := textWithClaims(page, false)
		for number := range 4 {
			claim, _ := worddiff.Edit(rapid.StringMatching(`[ab1東 ]{0,6}`).Draw(t, "claim"), "a")
			page.Place(number+1, rapid.IntRange(-1, 6).Draw(t, "line"), claim)
		}
		if got := textWithClaims(page, false); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
