package question

import (
	"slices"
	"strings"
	"unicode"
)

// TimelyPhrases ask for what is new. A word that often means something else, as
// "current" does, counts only in a phrase.
var TimelyPhrases = []string{
	"latest", "newest", "recent", "recently", "currently", "today", "upcoming", "news",
	"this week", "this month", "this year", "right now", "up to date", "state of the art",
	"current version", "current release", "current price", "current pricing", "current status",
}

// IsTimely reports whether the answer to a query depends on the day.
func IsTimely(query string) bool { return Mentions(query, TimelyPhrases...) }

// Mentions reports whether a query has any of these phrases, which are in lower case.
func Mentions(query string, phrases ...string) bool {
	text := Padded(query)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, " "+phrase+" ") })
}

// Words returns the words of text in lower case. An identifier or a host is one word.
func Words(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.:/@", r)
	})
	for i, word := range words {
		words[i] = strings.TrimRight(word, ".:")
	}
	return words
}

// Padded returns the words of text, each with a space on both sides.
func Padded(text string) string { return " " + strings.Join(Words(text), " ") + " " }
