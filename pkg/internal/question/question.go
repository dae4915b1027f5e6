// Package question reads what a user asks.
package question

import (
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/terms"
)

var partEnd = regexp.MustCompile(`[?;]\s+|[？；]\s*`)

// Parts returns the subquestions of a question, each on one line.
func Parts(asked string) []string {
	asked = strings.Join(strings.Fields(asked), " ")
	var parts []string
	start := 0
	for _, end := range append(partEnd.FindAllStringIndex(asked, -1), []int{len(asked), len(asked)}) {
		part := strings.TrimRight(asked[start:end[1]], " ;；")
		if start = end[1]; len(terms.Distinctive(part).Stems) > 0 && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return parts
}
