// Package suggest finds the valid name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the work that a huge argument can cause.
const longestName = 64

// Nearest returns the name closest to typed, and whether at most two edits
// separate them. That is generous, for callers that must not overlook a
// misspelt key. Use [Close] for a suggestion.
func Nearest(typed string, names []string) (name string, near bool) {
	typed = strings.ToLower(typed[:min(len(typed), longestName)])
	least := -1
	for _, candidate := range names {
		distance := levenshtein.ComputeDistance(typed, strings.ToLower(candidate))
		if least < 0 || distance < least {
			name, least = candidate, distance
		}
	}
	return name, least >= 0 && least <= 2 && least < len(typed)
}

// Close returns the name that typed is probably a misspelling of, or the only
// name that starts with it.
func Close(typed string, names []string) (name string, found bool) {
	const shortestPrefix = 3
	typed = strings.ToLower(typed[:min(len(typed), longestName)])
	var misspelt, completed []string
	for _, candidate := range names {
		switch lower := strings.ToLower(candidate); {
		case isMisspelling(typed, lower):
			misspelt = append(misspelt, candidate)
		case len(typed) >= shortestPrefix && strings.HasPrefix(lower, typed):
			completed = append(completed, candidate)
		}
	}
	if len(misspelt) == 0 && len(completed) == 1 {
		return completed[0], true
	}
	name, _ = Nearest(typed, misspelt)
	return name, len(misspelt) > 0
}

// isMisspelling allows one edit or one swap of letters, and two edits in a long
// word. Two edits turn a short word into another word, as "read" into "seal".
func isMisspelling(typed, name string) bool {
	const longWord = 7
	distance := levenshtein.ComputeDistance(typed, name)
	if distance > 2 || distance >= len(typed) {
		return false
	}
	return distance < 2 || len(typed) >= longWord || slices.Equal(sortedBytes(typed), sortedBytes(name))
}

func sortedBytes(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }

// Hint is a remedy for typed: the name that is close to it, or else a list of
// the names.
func Hint(typed string, names []string) string {
	const most = 24
	list := "use one of: " + strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		list += fmt.Sprintf(", and %d more", len(names)-most)
	}
	return HintOr(typed, names, list)
}

// HintOr is [Hint] with another remedy for when no name is close.
func HintOr(typed string, names []string, otherwise string) string {
	if name, found := Close(typed, names); found {
		return fmt.Sprintf("did you mean %s?", name)
	}
	return otherwise
}
