package drift

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/quote"
)

// difference says how a passage rewords a quote, as in "18 became 12". It is
// false when the passage has too little of the quote to be the same statement.
func difference(quoted, passage string) (string, bool) {
	const mostWords = 400
	old, now := wordsOf(quoted), wordsOf(passage)
	old, now = old[:min(len(old), mostWords)], now[:min(len(now), mostWords)]
	pairs := align(old, now)
	if 2*len(pairs) < len(old) || len(pairs) == 0 {
		return "", false
	}
	// The passage may say more on either side than was ever quoted.
	first, last := pairs[0], pairs[len(pairs)-1]
	previous := pair{-1, max(-1, first.now-first.old-1)}
	var changes []string
	for _, next := range append(pairs, pair{len(old), min(len(now), last.now+len(old)-last.old)}) {
		if change := describe(old[previous.old+1:next.old], now[previous.now+1:next.now]); change != "" {
			changes = append(changes, change)
		}
		previous = next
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

func describe(removed, added []string) string {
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

// pair is the place of one word in both texts.
type pair struct{ old, now int }

// align returns a longest common subsequence, kept as close together as the
// end of the passage allows.
func align(old, now []string) []pair {
	normal := func(words []string) []string {
		forms := make([]string, len(words))
		for i, word := range words {
			forms[i] = quote.Normalize(word)
		}
		return forms
	}
	old, now = normal(old), normal(now)
	lengths := make([][]int, len(old)+1)
	lengths[0] = make([]int, len(now)+1)
	for i := range old {
		lengths[i+1] = make([]int, len(now)+1)
		for k := range now {
			if lengths[i+1][k+1] = max(lengths[i][k+1], lengths[i+1][k]); old[i] == now[k] {
				lengths[i+1][k+1] = lengths[i][k] + 1
			}
		}
	}
	// Start from the earliest end, and then take each match as late as it comes.
	var pairs []pair
	for i, k := len(old), slices.Index(lengths[len(old)], lengths[len(old)][len(now)]); i > 0 && k > 0; {
		switch {
		case old[i-1] == now[k-1]:
			i, k = i-1, k-1
			pairs = append(pairs, pair{i, k})
		case lengths[i-1][k] >= lengths[i][k-1]:
			i--
		default:
			k--
		}
	}
	slices.Reverse(pairs)
	return pairs
}
