package table

import (
	"slices"
	"strings"
	"unicode"
)

// Dimension is a side of any topic that a map must cover or dismiss.
type Dimension struct {
	ID, Label, Why string
	// Keywords recognise the dimension in a row with another id.
	Keywords []string
}

// IsIn reports whether a row of the map stands for the dimension. A keyword
// must start a word, so that "photos" is not about "tos".
func (d Dimension) IsIn(row *Row) bool {
	words := strings.FieldsFunc(strings.ToLower(row.ID()+" "+row.Get(Subtopic)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	text := " " + strings.Join(words, " ")
	return row.ID() == d.ID || slices.ContainsFunc(d.Keywords, func(keyword string) bool { return strings.Contains(text, " "+keyword) })
}

// Dimensions returns the nine dimensions.
func Dimensions() []Dimension {
	return []Dimension{
		{"D-1", "Access model", "How it is reached decides the design", []string{"access"}},
		{"D-2", "Auth, credentials", "Someone must obtain, hold and renew them", []string{"auth", "credentials"}},
		{"D-3", "Rate limits", "They cap throughput and shape retries", []string{"rate limit", "quota", "throttl"}},
		{"D-4", "Terms, legality", "They may forbid the use outright", []string{"tos", "terms of service", "licen", "legal"}},
		{"D-5", "Data schema", "Code breaks when the shape changes", []string{"schema", "data shape", "stability"}},
		{"D-6", "Freshness", "Old data can be worse than none", []string{"freshness", "stale"}},
		{"D-7", "Cost at volume", "A free trial says little about the bill", []string{"cost", "pricing", "econom"}},
		{"D-8", "Runtime limits", "It must run where it will be deployed", []string{"runtime", "platform limit"}},
		{"D-9", "Output obtainability", "The wanted result may not be on offer at all", []string{"obtainab", "output"}},
	}
}
