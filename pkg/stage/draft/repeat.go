package draft

import (
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// repeats reports whether an excerpt adds nothing to another. One that differs in
// a number or a negation may disagree with it, so it does not.
func (e excerpt) repeats(other excerpt) bool {
	const nearly = 0.85
	own, theirs := e.words(), other.words()
	shared := 0
	for word := range own {
		if theirs[word] {
			shared++
		} else if isNumberOrNegation(word) {
			return false
		}
	}
	for word := range theirs {
		if !own[word] && isNegation(word) && len(theirs) < 2*len(own) {
			return false
		}
	}
	// A few words are found in any long text.
	const few = 8
	return float64(shared) >= nearly*float64(len(own)) && (len(own) > few || len(theirs) <= 2*len(own))
}

func (e excerpt) text() string {
	return e.label + "\n" + strings.Join(e.sentences, " ") + "\n" + e.example
}

func (e excerpt) words() map[string]bool {
	words := map[string]bool{}
	for _, stem := range stemsOf(e.text()) {
		words[stem] = true
	}
	return words
}

// stemsOf returns the stems of the words that tell texts apart, in order. A
// negation stays unstemmed, so that isNegation still knows it.
func stemsOf(text string) (stems []string) {
	for word := range terms.Words(text) {
		if lower := strings.ToLower(word); isNegation(lower) {
			stems = append(stems, lower)
		} else if !terms.IsCommon(word) {
			stems = append(stems, terms.Stem(word))
		}
	}
	return stems
}

// hasSentence reports whether an excerpt has a sentence, whatever its markup. A
// short one, such as "It is off by default", may be said of something else.
func (e excerpt) hasSentence(sentence string) bool {
	const fewest = 6
	stems := stemsOf(sentence)
	return len(stems) >= fewest && slices.ContainsFunc(e.sentences, func(own string) bool { return slices.Equal(stemsOf(own), stems) })
}

// A wordPair is two neighbours among [stemsOf] a text. Any negation stands first as anyNegation too.
type wordPair [2]string

const anyNegation = "!"

// A lazyPairs returns the word pairs of a whole page, which it works out on first
// use.
type lazyPairs func() map[wordPair]bool

func pairsOf(markdown string) map[wordPair]bool {
	pairs, stems := map[wordPair]bool{}, stemsOf(passage.WithoutLinks(markdown))
	for i := 1; i < len(stems); i++ {
		if pairs[wordPair{stems[i-1], stems[i]}] = true; isNegation(stems[i-1]) {
			pairs[wordPair{anyNegation, stems[i]}] = true
		}
	}
	return pairs
}

// isCopiedFrom reports whether another page has nearly these words, with the same
// numbers and negations. Then it is a copy, perhaps in another format, where
// passages end elsewhere and so are not the same.
func (e excerpt) isCopiedFrom(page lazyPairs) bool {
	const nearly, fewest = 0.8, 3
	stems, shared := stemsOf(e.label+"\n"+strings.Join(e.sentences, " ")), 0
	for i := 1; i < len(stems); i++ {
		switch before, stem := stems[i-1], stems[i]; {
		case page()[wordPair{before, stem}]:
			shared++
		case isNumberOrNegation(before) || isNumberOrNegation(stem) || page()[wordPair{anyNegation, stem}]:
			return false
		}
	}
	return len(stems) >= fewest && float64(shared) >= nearly*float64(len(stems)-1)
}

func isNumberOrNegation(stem string) bool {
	return isNegation(stem) || strings.ContainsFunc(stem, unicode.IsDigit)
}

// isNegation reports whether one of [stemsOf] a text negates. Words are split at
// an apostrophe, so "isn't" ends in the word "t".
func isNegation(stem string) bool {
	return stem == "t" || terms.IsNegation(stem) || terms.UnspacedNegation(stem) != ""
}
