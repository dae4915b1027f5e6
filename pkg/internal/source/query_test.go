package source

import (
	"testing"
	"time"
)

var noon = time.Date(2031, time.March, 10, 12, 0, 0, 0, time.UTC)

func TestWithYear(t *testing.T) {
	for asked, added := range map[string]string{
		"Latest Go release?":           " 2031",
		"latest changes to ISO 2022":   " 2031",
		"state-of-the-art OCR":         " 2031",
		"latest Go release 2031":       "",
		"current transaction aborted":  "",
		"pull nginx:latest":            "",
		"tides site:news.example.org":  "",
		"what latest_offset refers to": "",
	} {
		if got := (Query{Text: asked, Now: noon}).WithYear(); got != asked+added {
			t.Errorf("%q is sent as %q", asked, got)
		}
	}
}
