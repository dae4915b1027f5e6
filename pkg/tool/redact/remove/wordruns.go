package remove

import (
	"regexp"
	"strings"
)

// redactionMark stands where words were taken out.
const redactionMark = "(redacted)"

// A copy is a run of longRun words, or a whole phrase of at least shortRun.
// Fewer words in common are chance.
const shortRun, longRun = 3, 6

// token matches a word in its group. Addresses, entities and tags are passed
// over, since copies of one text differ in them.
var token = regexp.MustCompile(`(?:https?://|file:|research/raw/)[^\s"<>|)]+|&#?\w+;|</?[a-z]+>|([\p{Han}\p{Hiragana}\p{Katakana}]|[\pL\pN\pM]+)`)

// wordRuns is the short runs of words in a text, by which copies are recognised in
// any markup, case or spacing.
type wordRuns map[string]bool

// split returns the words of text in lower case, and where each starts and ends.
func split(text string) (words []string, places [][]int) {
	for _, match := range token.FindAllStringSubmatchIndex(text, -1) {
		if match[2] >= 0 {
			words, places = append(words, strings.ToLower(text[match[2]:match[3]])), append(places, match[2:])
		}
	}
	return words, places
}

// wordList is a text's words in order, with a space before each.
type wordList string

func wordListOf(text string) wordList {
	words, _ := split(text)
	return wordList(" " + strings.Join(words, " "))
}

// has reports whether the text has all of a phrase, whose last word may be cut short.
func (l wordList) has(phrase string) bool {
	words := wordListOf(phrase)
	return words != " " && strings.Contains(string(l), string(words))
}

func (w wordRuns) add(text string) {
	words, _ := split(text)
	n := min(len(words), longRun)
	for i := 0; n >= shortRun && i+n <= len(words); i++ {
		w[strings.Join(words[i:i+n], " ")] = true
	}
}

// find calls found with each of the runs in text, in order of their starts.
func (w wordRuns) find(text string, found func(run string, start, end int)) {
	words, places := split(text)
	for i := range words {
		for n := shortRun; n <= longRun && i+n <= len(words); n++ {
			if run := strings.Join(words[i:i+n], " "); w[run] {
				found(run, places[i][0], places[i+n-1][1])
			}
		}
	}
}

func (w wordRuns) isIn(text string) (is bool) {
	w.find(text, func(string, int, int) { is = true })
	return is
}

// drop forgets the runs that text has too.
func (w wordRuns) drop(text string) { w.find(text, func(run string, _, _ int) { delete(w, run) }) }

// redact returns text with one mark in place of each stretch of the runs.
func (w wordRuns) redact(text string) string {
	var out strings.Builder
	done := 0
	w.find(text, func(_ string, start, end int) {
		if start >= done {
			out.WriteString(text[done:start] + redactionMark)
		}
		done = max(done, end)
	})
	return out.String() + text[done:]
}
