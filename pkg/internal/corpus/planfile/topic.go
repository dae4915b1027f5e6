package planfile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// Queries returns one query for each part of a topic written as
// "subject: a, b; c". Any other topic is its own query.
func Queries(topic string) []string {
	pieces := splitAt(topic, ":：")
	var queries []string
	for _, part := range splitAt(strings.Join(pieces[1:], ":"), ",;，；、") {
		part = strings.TrimPrefix(strings.TrimSpace(part), "and ")
		if query := plain.OneLine(pieces[0] + " " + part); part != "" && !slices.Contains(queries, query) {
			queries = append(queries, query)
		}
	}
	if whole := plain.OneLine(strings.TrimRight(topic, ":： ")); len(queries) == 0 && whole != "" {
		return []string{whole}
	}
	return queries
}

// splitAt splits at marks that punctuate, and not at those inside a token such
// as 1,000, std::vector or a URL.
func splitAt(text, marks string) []string {
	var pieces []string
	start, previous := 0, ' '
	for i, r := range text {
		after := i + utf8.RuneLen(r)
		if strings.ContainsRune(marks, r) {
			next, _ := utf8.DecodeRuneInString(text[after:])
			inToken := unicode.IsDigit(previous) && unicode.IsDigit(next) || r == ':' && (previous == ':' || next == ':' || next == '/')
			if !inToken {
				pieces, start = append(pieces, text[start:i]), after
			}
		}
		previous = r
	}
	return append(pieces, text[start:])
}
