// Package worddiff marks where a claim or a quote differs from a passage.
//
// The marks only guide the eye: the outcome was decided before. The pieces of a
// text always join to give that text back (TestPiecesJoin).
package worddiff

import (
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// Piece is a stretch of text, which either differs or does not.
type Piece struct {
	Text    string
	Differs bool
}

// Text is a text in pieces.
type Text []Piece

// Unmarked returns a text in which nothing differs.
func Unmarked(text string) Text { return read(text).pieces() }

// String returns the text without marks.
func (t Text) String() string { return t.Between("", "") }

// Between returns the text with each difference between two marks.
func (t Text) Between(opening, closing string) string {
	var text strings.Builder
	for _, piece := range t {
		if piece.Differs {
			piece.Text = opening + piece.Text + closing
		}
		text.WriteString(piece.Text)
	}
	return text.String()
}

// Edit marks every word that differs between a quote and the passage that took
// its place. The passage may go on at either end, which is no difference.
func Edit(quote, passage string) (Text, Text) {
	a, b := read(quote), read(passage)
	differences := gaps(a.words, b.words)
	if len(differences) > 1 {
		first, last := &differences[0], &differences[len(differences)-1]
		first.b, last.b = first.b[max(0, len(first.b)-len(first.a)):], last.b[:min(len(last.b), len(last.a))]
	}
	for _, gap := range differences {
		mark(gap.a)
		mark(gap.b)
	}
	return a.pieces(), b.pieces()
}

// Objection is what a check has against a claim.
type Objection struct {
	// Missing are the claim's words that the source lacks.
	Missing []string
	// Message may name what the source gives instead.
	Message string
	// Negated says that one side denies what the other says.
	Negated bool
}

// Claim marks what is missing in a claim, and what the passage has in its place.
// A claim is seldom in its source's words, so other differences are left alone.
func Claim(claim, passage string, o Objection) (Text, Text) {
	a, b := read(claim), read(passage)
	differences := gaps(a.words, b.words)
	for _, phrase := range o.Missing {
		markPhrase(a.words, read(phrase).words)
	}
	if !markNamed(b.words, a.words, o.Message) {
		for _, gap := range differences {
			if gap.isSwap() && slices.ContainsFunc(gap.a, func(w word) bool { return w.differs }) {
				mark(gap.b)
			}
		}
	}
	if o.Negated {
		markNegations(a.words)
		markNegations(b.words)
	}
	return a.pieces(), b.pieces()
}

func mark(words []word) {
	for i := range words {
		words[i].differs = true
	}
}

// markPhrase marks each place of a phrase. Of a misquotation it marks only the
// words that were changed.
func markPhrase(words, phrase []word) {
	const shortestQuotation = 4
	for ; len(phrase) > 0 && len(words) >= len(phrase); words = words[1:] {
		place := words[:len(phrase)]
		if !slices.EqualFunc(place, phrase, word.is) {
			continue
		}
		changed := 0
		for _, w := range place {
			if !w.paired {
				changed++
			}
		}
		misquoted := len(place) >= shortestQuotation && changed > 0 && 2*changed <= len(place)
		for i := range place {
			place[i].differs = place[i].differs || !misquoted || !place[i].paired
		}
	}
}

// markNamed marks the numbers, names and quoted words that a message takes from
// the passage, and reports whether there were any.
func markNamed(passage, claim []word, message string) (found bool) {
	named := read(message).words
	for i, w := range passage {
		first := []rune(w.text)[0]
		telling := unicode.IsDigit(first) || unicode.IsUpper(first) && !terms.IsCommon(w.lower) || strings.Contains(message, "“"+w.text+"”")
		if telling && slices.ContainsFunc(named, func(n word) bool { return n.text == w.text }) && !slices.ContainsFunc(claim, w.is) {
			passage[i].differs, found = true, true
		}
	}
	return found
}

// markNegations marks each negation that the other text lacks, and unmarks those that it shares.
func markNegations(words []word) {
	for i, w := range words {
		if terms.IsNegation(w.lower) {
			words[i].differs = !w.paired
		}
	}
}
