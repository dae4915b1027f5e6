package service

import (
	"strconv"
	"strings"
	"time"
)

// parseDay reads a result's date, or returns "". It guesses nothing: neither the
// order of 03/04/2020, nor the day that "2 years ago" means.
func parseDay(date string, now time.Time) string {
	date = strings.TrimSpace(date)
	if at, err := time.Parse(time.DateOnly, date[:min(len(date), len(time.DateOnly))]); err == nil {
		return at.Format(time.DateOnly)
	}
	for _, layout := range []string{"Jan 2, 2006", "January 2, 2006", "2 Jan 2006", "2 January 2006", time.RFC1123, time.RFC1123Z} {
		if at, err := time.Parse(layout, date); err == nil {
			return at.Format(time.DateOnly)
		}
	}
	if age, ok := parseAge(date); ok {
		return now.UTC().Add(-age).Format(time.DateOnly)
	}
	return ""
}

// parseAge reads Google's "3 days ago".
func parseAge(date string) (time.Duration, bool) {
	words := strings.Fields(date)
	if len(words) != 3 || words[2] != "ago" {
		return 0, false
	}
	units := map[string]time.Duration{"min": time.Minute, "minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour}
	unit, known := units[strings.TrimSuffix(words[1], "s")]
	count, err := strconv.ParseUint(words[0], 10, 16)
	return time.Duration(count) * unit, known && err == nil
}
