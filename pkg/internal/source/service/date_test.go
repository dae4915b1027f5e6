package service

import (
	"testing"
	"time"
)

func TestParseDay(t *testing.T) {
	noon := time.Date(2031, time.March, 10, 12, 0, 0, 0, time.UTC)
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
		if got := parseDay(date, noon); got != want {
			t.Errorf("parseDay(%q) = %q, want %q", date, got, want)
		}
	}
}
