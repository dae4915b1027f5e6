// Package suggest finds the valid name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name closest to typed, and whether it is close enough to
// be a slip of the fingers.
func Nearest(typed string, names []string) (name string, slip bool) {
	const longestName = 64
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

// Hint is a remedy for typed: the name that it resembles, or else all of them
// when they are few.
func Hint(typed string, names []string) string {
	const few = 12
	name, slip := Nearest(typed, names)
	switch {
	case slip:
		return fmt.Sprintf("did you mean %s?", name)
	case len(names) <= few:
		return "use one of: " + strings.Join(names, ", ")
	}
	return "the nearest valid one is " + name
}
