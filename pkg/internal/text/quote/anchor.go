package quote

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// Anchors reports whether a quote is long enough to tie a Finding to a place in a
// page: three words, or 40 characters. Words such as "of the" alone tie nothing.
func (q Quote) Anchors() bool {
	const fewestWords, fewestCharacters = 3, 40
	text := Normalize(strings.Join(q.Fragments, " "))
	if !slices.ContainsFunc(slices.Collect(terms.Words(text)), func(word string) bool { return !terms.IsCommon(word) }) {
		return false
	}
	return countWords(text) >= fewestWords || utf8.RuneCountInString(text) >= fewestCharacters
}

// countWords estimates the words of a script without spaces: one to two Han
// characters, or to three of any other.
func countWords(text string) int {
	const perWord = 6
	words, inWord, run := 0, false, 0
	for _, r := range text + " " {
		if terms.IsUnspaced(r) {
			if inWord, run = false, run+perWord/3; unicode.Is(unicode.Han, r) {
				run++
			}
			continue
		}
		words, run = words+(run+perWord-1)/perWord, 0
		if r == ' ' {
			inWord = false
		} else if !inWord && isWordPart(r) {
			words, inWord = words+1, true
		}
	}
	return words
}
