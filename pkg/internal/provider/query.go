package provider

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Query is one search.
type Query struct {
	Text  string // as it was asked
	Limit int
	// Now is when it is asked.
	Now time.Time
	// Private keeps it from every service.
	Private bool
}

// The phrases that say what kind of answer a query wants. A word that often
// means something else, as "current" does, counts only in a phrase.
var (
	timelyPhrases = []string{
		"latest", "newest", "recent", "recently", "currently", "today", "upcoming", "news",
		"this week", "this month", "this year", "right now", "up to date", "state of the art",
		"current version", "current release", "current price", "current pricing", "current status",
	}
	scholarlyPhrases = []string{
		"arxiv", "preprint", "preprints", "papers", "paper on", "paper about", "research paper",
		"peer reviewed", "literature review", "survey of", "et al", "theorem", "state of the art",
	}
	encyclopedicPhrases = []string{
		"wikipedia", "what is", "what are", "who is", "who was", "who were", "when was", "when did",
		"history of", "definition of", "meaning of", "biography", "overview of",
	}
)

// wordsOf returns the words of text in lower case. An identifier or a host is one word.
func wordsOf(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.:/@", r)
	})
	for i, word := range words {
		words[i] = strings.TrimRight(word, ".:")
	}
	return words
}

// padded returns the words of text, each with a space on both sides.
func padded(text string) string { return " " + strings.Join(wordsOf(text), " ") + " " }

func (q Query) mentions(phrases ...string) bool {
	text := padded(q.Text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, " "+phrase+" ") })
}

// IsTimely reports whether a question asks for the latest of something.
func IsTimely(text string) bool { return Query{Text: text}.isTimely() }

func (q Query) isTimely() bool { return q.mentions(timelyPhrases...) }

// dated returns the text for a web search. A year that the user wrote stays,
// since it may be the very point of the query.
func (q Query) dated() string {
	if year := strconv.Itoa(q.Now.Year()); q.isTimely() && !q.mentions(year) {
		return q.Text + " " + year
	}
	return q.Text
}
