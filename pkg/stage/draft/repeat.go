package draft

import (
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/terms"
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
		} else if isDecisive(word) {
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
	for word := range terms.Words(e.text()) {
		if stem := terms.Stem(word); !terms.IsCommon(word) || isNegation(stem) {
			words[stem] = true
		}
	}
	return words
}

func isDecisive(stem string) bool {
	return isNegation(stem) || strings.ContainsFunc(stem, unicode.IsDigit)
}

func isNegation(stem string) bool {
	return slices.Contains([]string{"no", "not", "never", "cannot", "t", "without"}, stem) || strings.ContainsAny(stem, "不没沒无無非")
}
