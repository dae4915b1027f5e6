package source

import (
	"testing"
	"time"
)

var noon = time.Date(2031, time.March, 10, 12, 0, 0, 0, time.UTC)

func TestDated(t *testing.T) {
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
		if got := (Query{Text: asked, Now: noon}).dated(); got != asked+added {
			t.Errorf("%q is sent as %q", asked, got)
		}
	}
}

func TestDay(t *testing.T) {
	for date, want := range map[string]string{
		"2024-02-13T12:00:00":           "2024-02-13",
		"Mar 3, 2024":                   "2024-03-03",
		"Tue, 04 Jun 2024 10:00:00 GMT": "2024-06-04",
		"3 days ago":                    "2031-03-07",
		"1 hour ago":                    "2031-03-10",
		"2 years ago":                   "",
		"03/04/2020":                    "",
		"2024":                          "",
	} {
		if got := day(date, noon); got != want {
			t.Errorf("day(%q) = %q, want %q", date, got, want)
		}
	}
}
