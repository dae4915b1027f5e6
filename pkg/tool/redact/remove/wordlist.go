package remove

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/wordruns"
)

// redactionMark stands where words were taken out.
const redactionMark = "(redacted)"

// withoutRuns returns text with the mark in place of the page's own words.
func (p *page) withoutRuns(text string) string { return p.own.Replace(text, redactionMark) }

// wordList is a text's words in order, with a space before each.
type wordList string

func wordListOf(text string) wordList {
	words := wordruns.Words(text)
	return wordList(" " + strings.Join(words, " "))
}

// has reports whether the text has all of a phrase, whose last word may be cut short.
func (l wordList) has(phrase string) bool {
	words := wordListOf(phrase)
	return words != " " && strings.Contains(string(l), string(words))
}
