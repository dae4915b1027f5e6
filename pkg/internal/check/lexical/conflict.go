package lexical

import (
	"cmp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/quote"
)

// Conflict is a place where a Finding says one thing and its page another.
type Conflict struct {
	// Message follows the row's id, as in "says 44 tonnes, but its page says 12 tonnes".
	Message string
	Passage string
}

// FindConflict returns the first number, date or negation in which a Finding's own
// words contradict its quotes, or a sentence of the page that they restate. It needs
// positive grounds: a value that the page merely lacks is no conflict, and neither is
// one that is rounded, converted or computed.
func (l *Lexicon) FindConflict(finding string, quotes []quote.Quote, page string) *Conflict {
	var source *Source
	var quoted []tokenRange
	for _, text := range statementsOf(finding) {
		if conflict := unspacedDenial(text, quotes); conflict != nil {
			return conflict
		}
		c := &comparison{claim: l.readClaim(text, nil), whole: l.readClaim(finding, nil)}
		if c.words = c.tellingWords(); len(c.words)+len(c.quantities) == 0 && !slices.ContainsFunc(c.tokens, func(t token) bool { return t.negation }) {
			continue
		}
		if source == nil {
			source = l.Prepare(page, "")
			quoted = l.locate(quotes, source)
		}
		c.source, c.quoted = source, quoted
		for _, i := range c.sentencesToCompare() {
			if message := cmp.Or(c.otherValue(i), c.otherDay(i), c.otherPolarity(i)); message != "" {
				at := source.sentences[i]
				return &Conflict{strings.Clone(message), strings.Clone(source.excerpt(at.start, at.end))}
			}
		}
	}
	return nil
}

func statementsOf(finding string) (statements []string) {
	for part := range strings.FieldsFuncSeq(passage.WithoutLinks(finding), func(r rune) bool { return r == ';' || r == '；' }) {
		statements = append(statements, passage.Sentences(strings.TrimSpace(part))...)
	}
	return statements
}

// tokenRange is the tokens from first up to end.
type tokenRange struct{ first, end int }

// locate returns every place in the source where a fragment of a quote stands.
func (l *Lexicon) locate(quotes []quote.Quote, source *Source) (places []tokenRange) {
	for _, q := range quotes {
		for _, fragment := range q.Fragments {
			phrase := l.tokenize(nil, fragment, 0, len(fragment))
			for from := 0; len(phrase) > 1; {
				at := indexOfPhrase(source.tokens[from:], phrase)
				if at < 0 {
					break
				}
				from += at + len(phrase)
				places = append(places, tokenRange{from - len(phrase), from})
			}
		}
	}
	return places
}

// comparison is one statement of a Finding beside the page.
type comparison struct {
	*claim
	whole  *claim // the Finding
	words  []*word
	source *Source
	quoted []tokenRange
}

// tellingWords returns the words that say what a claim is about.
func (c *claim) tellingWords() (words []*word) {
	for _, it := range c.items {
		if it.quantity == nil && !it.light && unitOf(it.lower) == "" {
			words = append(words, it.word)
		}
	}
	return words
}

func (c *comparison) isQuoted(first, end int) bool {
	return slices.ContainsFunc(c.quoted, func(r tokenRange) bool { return r.first < end && first < r.end })
}

func (c *comparison) isSentenceQuoted(i int) bool {
	return c.isQuoted(c.source.sentences[i].firstToken, c.source.sentences[i].endToken)
}

// mentions reports whether a sentence, or its heading, has a word.
func (c *comparison) mentions(i int, w *word) bool {
	heading := c.source.sentences[i].heading
	return has(c.source.tokensOf(i), w) || heading >= 0 && has(c.source.tokensOf(heading), w)
}

// shared counts the statement's telling words that a sentence mentions.
func (c *comparison) shared(i int) (n int) {
	for _, w := range c.words {
		if c.mentions(i, w) {
			n++
		}
	}
	return n
}

// isRestated reports whether the statement says little that a sentence does not.
func (c *comparison) isRestated(i int) bool {
	if c.isSentenceQuoted(i) {
		return 5*c.shared(i) >= 3*len(c.words)
	}
	return c.shared(i) >= min(2, max(1, len(c.words))) && 4*c.shared(i) >= 3*len(c.words)
}

// sentencesToCompare returns the quoted sentences, and then those that are restated.
func (c *comparison) sentencesToCompare() []int {
	var quoted, restated []int
	for i := range c.source.body {
		switch {
		case c.source.isQuestion(i):
		case c.isSentenceQuoted(i):
			quoted = append(quoted, i)
		case c.isRestated(i):
			restated = append(restated, i)
		}
	}
	return append(quoted, restated...)
}

// hasOwn reports whether tokens have one of the listed words, and others lack it.
func hasOwn(tokens, others []token, list string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return isListed(t.lower, list) && !has(others, t.word) })
}

func isListed(lower, list string) bool { return lower != "" && strings.Contains(list, " "+lower+" ") }
