// Package finding holds the tests of a Finding that "cite check" and "cite note"
// share, so that a note is refused for just what the check would fail.
package finding

import (
	"sync"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// IsAutomatic reports whether a Finding is still the sentence that citekit picked
// for an entry, which may be nil. A formatter's changes do not make it a person's.
func IsAutomatic(text string, fetch *ledger.Entry) bool {
	return fetch != nil && (fetch.ExtractSHA256 == digest.Of(text) || fetch.ExtractSHA256 == digest.Of(table.Unformatted(text)))
}

var lexicons = sync.Pool{New: func() any { return lexical.NewLexicon() }}

// Conflict returns where a Finding contradicts its quotes or its page, or nil. The
// result keeps no part of page.
func Conflict(text, page string) *lexical.Conflict {
	lexicon, _ := lexicons.Get().(*lexical.Lexicon)
	defer lexicons.Put(lexicon)
	quotes, _ := quote.Parse(text)
	return lexicon.FindConflict(table.Unformatted(table.WithoutRemarks(quote.Without(text))), quotes, page)
}

// IsUnrelated reports whether a page has none of the telling words of a question.
// It is false when the two are in different scripts, since words then show nothing.
func IsUnrelated(question, title, page string) bool {
	wanted := terms.Distinctive(question)
	return len(wanted.Stems) > 0 && !wanted.AtLeast(1, title, page) && isLatin(question) == isLatin(page)
}

func isLatin(text string) bool {
	balance := 0
	for _, r := range text {
		if unicode.Is(unicode.Latin, r) {
			balance++
		} else if unicode.IsLetter(r) {
			balance -= 2 // addresses and names are in Latin letters everywhere
		}
	}
	return balance >= 0
}
