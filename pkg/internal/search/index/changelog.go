package index

import (
	"regexp"
	"strings"
	"sync"
)

// tellsOfChange matches the opening of an entry in a list of changes.
var tellsOfChange = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:Add|Allow|Avoid|Correct|Disallow|Ensure|Fix|Prevent|Reject|Support)(?:ed|e?s)?|` +
		`(?:Change|Deprecate|Improve|Reduce|Remove|Rename|Restore|Update)[ds]?|Ma[kd]e|Don't)\b`)
})

// worthOfDocument discounts a list of changes, which is known by its entries.
// It mentions every subject, and explains none.
func worthOfDocument(passages []Passage) float64 {
	const fewest, worthOfChange = 5, 0.5
	entries := 0
	for _, p := range passages {
		for line := range strings.Lines(p.Text) {
			if item, listed := strings.CutPrefix(strings.Replace(line[:min(len(line), 20)], "* ", "- ", 1), "- "); listed && tellsOfChange().MatchString(item) {
				entries++
			}
		}
	}
	if entries >= fewest && 4*entries >= len(passages) {
		return worthOfChange
	}
	return 1
}
