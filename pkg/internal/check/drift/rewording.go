package drift

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/worddiff"
)

// describeRewording says how a passage rewords a quote, as in "18 became 12". It is
// false when the passage has too little of the quote to be the same statement.
func describeRewording(quoted, passage string) (string, bool) {
	const mostWords = 400
	old, now := wordsOf(quoted), wordsOf(passage)
	old, now = old[:min(len(old), mostWords)], now[:min(len(now), mostWords)]
	gaps := worddiff.Gaps(old, now, quote.Normalize)
	if shared := len(gaps) - 1; shared <= 0 || 2*shared < len(old) {
		return "", false
	}
	worddiff.TrimEnds(gaps)
	var changes []string
	for _, gap := range gaps {
		if change := describeChange(gap.A, gap.B); change != "" {
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		return "its punctuation changed", true
	}
	return strings.Join(changes, "; "), true
}

// wordsOf keeps a sign or a percent mark with its number.
func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "...", " ")) {
		if word = strings.Trim(word, `.,;:!?"'“”‘’()[]*_|…`+"`"); strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			words = append(words, word)
		}
	}
	return words
}

func describeChange(removed, added []string) string {
	switch old, now := strings.Join(removed, " "), strings.Join(added, " "); {
	case old == "" && now == "":
		return ""
	case old == "":
		return fmt.Sprintf("%q was added", now)
	case now == "":
		return fmt.Sprintf("%q was removed", old)
	case len(removed) == 1 && len(added) == 1:
		return old + " became " + now
	default:
		return fmt.Sprintf("%q became %q", old, now)
	}
}
