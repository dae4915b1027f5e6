// Package wordruns recognises copies of a text by its short runs of words.
package wordruns

import (
	"regexp"
	"strings"
)

// A copy is a run of longRun words, or a whole phrase of at least Shortest.
// Fewer words in common are chance.
const (
	// Shortest is the fewest words that make a run.
	Shortest = 3
	longRun  = 6
)

// token matches a word in its group. Addresses, entities and tags are passed
// over, since copies of one text differ in them.
var token = regexp.MustCompile(`(?:https?://|file:|research/raw/)[^\s"<>|)]+|&#?\w+;|</?[a-z]+>|([\p{Han}\p{Hiragana}\p{Katakana}]|[\pL\pN\pM]+)`)

// Set is the short runs of words in a text, by which copies are recognised in
// any markup, case or spacing.
type Set map[string]bool

// split returns the words of text in lower case, and where each starts and ends.
func split(text string) (words []string, places [][]int) {
	for _, match := range token.FindAllStringSubmatchIndex(text, -1) {
		if match[2] >= 0 {
			words, places = append(words, strings.ToLower(text[match[2]:match[3]])), append(places, match[2:])
		}
	}
	return words, places
}

// Words returns the words of text in lower case.
func Words(text string) []string {
	words, _ := split(text)
	return words
}

// Add takes in the runs of a text.
func (w Set) Add(text string) {
	words, _ := split(text)
	n := min(len(words), longRun)
	for i := 0; n >= Shortest && i+n <= len(words); i++ {
		w[strings.Join(words[i:i+n], " ")] = true
	}
}

// find calls found with each of the runs in text, in order of their starts.
func (w Set) find(text string, found func(run string, start, end int)) {
	words, places := split(text)
	for i := range words {
		for n := Shortest; n <= longRun && i+n <= len(words); n++ {
			if run := strings.Join(words[i:i+n], " "); w[run] {
				found(run, places[i][0], places[i+n-1][1])
			}
		}
	}
}

// IsIn reports whether text has any of the runs.
func (w Set) IsIn(text string) (is bool) {
	w.find(text, func(string, int, int) { is = true })
	return is
}

// Drop forgets the runs that text has too.
func (w Set) Drop(text string) { w.find(text, func(run string, _, _ int) { delete(w, run) }) }

// Replace returns text with one mark in place of each stretch of the runs.
func (w Set) Replace(text, mark string) string {
	var out strings.Builder
	done := 0
	w.find(text, func(_ string, start, end int) {
		if start >= done {
			out.WriteString(text[done:start] + mark)
		}
		done = max(done, end)
	})
	return out.String() + text[done:]
}
