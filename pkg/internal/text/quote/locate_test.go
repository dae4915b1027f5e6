package quote

import (
	"strings"
	"testing"
)

func TestLocate(t *testing.T) {
	layout := NewLayout([]string{"Up to 110 requests, or 10 requests.", "", "The  “ﬁrst” max_size is 10⁶.", "每分钟十次请求"})
	for text, want := range map[string]string{
		"10 requests. the":     "10 requests.|The",
		`"first" MAX_SIZE`:     "“ﬁrst” max_size",
		"up to ... is 10^6":    "Up to|is 10⁶",
		"十次":                   "十次",
		"up to ... 5 requests": "",
	} {
		var got []string
		for _, p := range layout.Locate(New(text)) {
			got = append(got, layout.blocks[p.Block][p.Start:p.End])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q is at %q, want %q", text, got, want)
		}
	}
}
