package index

import (
	"unicode"
	"unicode/utf8"
)

// ideographs returns the Han characters of a pair. Each is a term of its own,
// since one character is often a whole word: 猫 must find 黑猫.
func ideographs(stem string) []string {
	if utf8.RuneCountInString(stem) != 2 {
		return nil
	}
	var found []string
	for _, r := range stem {
		if unicode.Is(unicode.Han, r) {
			found = append(found, string(r))
		}
	}
	return found
}

// syllablePairs returns the neighbouring Hangul syllables within a longer word.
// Korean has spaces, but joins particles to its words: 잠금 must find 잠금은.
func syllablePairs(stem string) []string {
	var pairs []string
	var previous rune
	for _, r := range stem {
		if !unicode.Is(unicode.Hangul, r) {
			r = 0
		} else if pair := string(previous) + string(r); previous != 0 && pair != stem {
			pairs = append(pairs, pair)
		}
		previous = r
	}
	return pairs
}
