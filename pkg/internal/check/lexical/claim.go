package lexical

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/language"
	"github.com/citekit/citekit/pkg/internal/text/quote"
)

// claim is a sentence, taken apart into what a source must carry.
type claim struct {
	reading
	items []item
	// names are runs of capitalised words, as indexes into items.
	names  [][]int
	quotes []quotation
}

// A quotation holds if the source has it as written. Failing that, its square
// brackets may be an editor's.
type quotation struct{ written, edited quote.Quote }

// item is a word or a quantity of the claim. The first 64 count.
type item struct {
	*word
	first, last int       // its tokens
	quantity    *quantity // nil for a word
	isName      bool
}

// crossReference points within the report, and claims nothing of the source.
var crossReference = regexp.MustCompile(` ?\((?:[Ss]ee )?(?:Table|Figure|Fig\.|Section|Appendix|Chapter) [\dA-Z][\d.a-z]{0,4}(?: above| below)?\)`)

func (l *Lexicon) readClaim(text string, quotes []string) *claim {
	const mostItems = 64
	if !slices.ContainsFunc(quotations(text), crossReference.MatchString) { // in a quotation it is the source's own
		text = crossReference.ReplaceAllString(text, "")
	}
	c := &claim{reading: reading{text: text, tokens: l.tokenize(nil, text, 0, len(text))}}
	c.quantities = appendQuantities(nil, text, c.tokens, 0)
	quantities := c.quantities
	for i := 0; i < len(c.tokens) && len(c.items) < mostItems; i++ {
		switch t := c.tokens[i]; {
		case len(quantities) > 0 && quantities[0].first == i:
			c.items = append(c.items, item{word: t.word, first: i, last: quantities[0].last, quantity: &quantities[0]})
			i, quantities = quantities[0].last, quantities[1:]
		case t.common, c.isSuffix(i):
		case slices.ContainsFunc(c.items, func(earlier item) bool { return earlier.quantity == nil && earlier.stem == t.stem }):
		default:
			c.items = append(c.items, item{word: t.word, first: i, last: i})
		}
	}
	if l.vocabulary == nil || l.vocabulary.Language != language.German { // where every noun has a capital
		c.findNames()
	}
	for _, text := range quotations(text) {
		if edited := strings.Trim(withoutInsertions(text), tuckedIn); edited != "" && !l.isName(text) {
			c.quotes = append(c.quotes, quotation{quote.New(text), quote.New(edited)})
		}
	}
	for _, text := range quotes {
		c.quotes = append(c.quotes, quotation{quote.New(text), quote.New(text)})
	}
	return c
}

// isName reports whether quotation marks only set off a short title or a nickname.
func (l *Lexicon) isName(quoted string) bool {
	const longest = 4
	words := l.tokenize(nil, quoted, 0, len(quoted))
	return len(words) > 0 && len(words) <= longest && words[0].capital && words[len(words)-1].capital &&
		!slices.ContainsFunc(words, func(t token) bool { return !t.capital && !t.common })
}

// isSuffix reports whether a token only ends the number before it, as in "1st".
func (c *claim) isSuffix(i int) bool {
	return i > 0 && c.tokens[i-1].digits && c.tokens[i-1].end == c.tokens[i].start && len(c.tokens[i].lower) <= 2
}

// findNames cannot tell a name from any other first word of a sentence or a
// table cell, unless a second capital follows.
func (c *claim) findNames() {
	isCapital := func(i int) bool { return c.items[i].quantity == nil && c.items[i].capital && len(c.items[i].lower) > 1 }
	for i := 0; i < len(c.items); i++ {
		if !isCapital(i) {
			continue
		}
		name := []int{i}
		for ; i+1 < len(c.items) && isCapital(i+1) && c.continuesName(c.items[i].last, c.items[i+1].first); i++ {
			name = append(name, i+1)
		}
		if first := c.items[name[0]].first; len(name) == 1 && (first == 0 || strings.ContainsAny(c.gapAfter(first-1), `:|."“`)) {
			continue
		}
		for _, index := range name {
			c.items[index].isName = true
		}
		c.names = append(c.names, name)
	}
}

// continuesName allows the small words of "Order of the British Empire".
func (c *claim) continuesName(last, next int) bool {
	for i := last; i < next; i++ {
		if len(c.gapAfter(i)) > 1 || i > last && c.tokens[i].lower != "of" && (c.tokens[i].lower != "the" || i == last+1) {
			return false
		}
	}
	return true
}

func (c *claim) gapAfter(i int) string { return scanner{c.text, c.tokens}.gap(i) }

// tuckedIn is the punctuation that a writer puts inside quotation marks.
const tuckedIn = " ,.;:!?"

// quotations returns the text between each pair of quotation marks.
func quotations(text string) []string {
	var found []string
	for {
		start := strings.IndexFunc(text, func(r rune) bool { return strings.ContainsRune(`"“„«‘「`, r) })
		if start < 0 {
			return found
		}
		opening, _ := utf8.DecodeRuneInString(text[start:])
		inches := opening == '"' && start > 0 && isDigit(text[start-1])
		text = text[start+utf8.RuneLen(opening):]
		if end := closingMark(text, opening); end >= 0 && !inches {
			if quoted := strings.Trim(text[:end], tuckedIn); quoted != "" {
				found = append(found, quoted)
			}
			_, size := utf8.DecodeRuneInString(text[end:])
			text = text[end+size:]
		}
	}
}

func closingMark(text string, opening rune) int {
	closing := map[rune]string{'"': `"”`, '“': `”"`, '„': `“”`, '«': "»", '‘': "’", '「': "」"}[opening]
	for i, r := range text {
		if next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):]); strings.ContainsRune(closing, r) && (r != '’' || !unicode.IsLetter(next)) {
			return i
		}
	}
	return -1
}

// withoutInsertions counts an editor's [insertion] as an ellipsis.
func withoutInsertions(text string) string {
	before, rest, opened := strings.Cut(text, "[")
	inserted, after, closed := strings.Cut(rest, "]")
	switch {
	case !opened || !closed:
		return text
	case len(inserted) == 1: // [T]he
		return before + inserted + withoutInsertions(after)
	}
	return before + "..." + withoutInsertions(after)
}
