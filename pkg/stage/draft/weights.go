package draft

import (
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// weightedTerms are the terms of a subquestion, weighted by how much each matters.
// They judge whether a passage answers it, since a search returns its best hits
// however poor those are.
type weightedTerms struct {
	terms.Set
	emphases []float64
	weights  []float64 // they sum to 1
	// unknown are the terms that none of the pages found has anywhere, and
	// names those that are written as the name of something.
	unknown, names terms.Found
	// otherSubject says that the sources are about something else than was named.
	otherSubject bool
}

func (m *reportInput) weighTerms(p *subquestion) *weightedTerms {
	n := &weightedTerms{Set: question.Terms(p.query)}
	for i, stem := range n.Stems {
		n.emphases = append(n.emphases, question.Stress(p.query, stem))
		if isName(n.Words[i], p.query) {
			n.names, n.emphases[i] = n.names|1<<i, 1
		}
	}
	having := make([]float64, len(n.Stems))
	for _, f := range p.passages {
		for i, found := 0, n.termsIn(f); i < len(having); i++ {
			if found.Has(i) {
				having[i]++
			}
		}
	}
	const unknownWeight = 1.25
	total := 0.0
	for i, count := range having {
		// A term that most hits have tells little about any of them.
		weight := n.emphases[i] * (2 - count/float64(len(p.passages)+1))
		if count == 0 && n.emphases[i] > question.Framing && !m.isOnPages(n.Words[i], p.passages) {
			n.unknown, weight = n.unknown|1<<i, weight*unknownWeight
			n.otherSubject = n.otherSubject || n.names.Has(i) && wouldBeNamed(n.Words[i], p.passages)
		}
		n.weights, total = append(n.weights, weight), total+weight
	}
	for i := range n.weights {
		n.weights[i] /= total
	}
	return n
}

// isName goes by capitals, unless they open a sentence or every word has them.
func isName(word, query string) bool {
	hasCapital := func(s string) bool { return strings.ContainsFunc(s, unicode.IsUpper) }
	if !slices.ContainsFunc(strings.Fields(query), func(field string) bool { return !hasCapital(field) }) {
		return false
	}
	return hasCapital(word) && (!strings.HasPrefix(query, word) || hasCapital(string([]rune(word)[1:])))
}

// wouldBeNamed reports whether these pages would have a name, if they were about
// it. A few may take their subject for granted, and any may spell out an acronym.
func wouldBeNamed(name string, passages []*passageHit) bool {
	const manyPages = 8
	pages := map[string]bool{}
	for _, f := range passages {
		pages[f.ID] = true
	}
	return len(pages) >= manyPages && name != strings.ToUpper(name)
}

// isOnPages reports whether the page of any passage has a word, or one that starts with it.
func (m *reportInput) isOnPages(word string, passages []*passageHit) bool {
	wanted, read := terms.Distinctive(word), map[string]bool{}
	for _, f := range passages {
		if read[f.File] {
			continue
		}
		read[f.File] = true
		const shortestPrefix = 5
		if text := f.URL + "\n" + m.textOf(f); wanted.In(text) != 0 || len(word) >= shortestPrefix && strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// inText returns the terms that text has.
func (n *weightedTerms) inText(text string) terms.Found {
	found := n.In(text)
	for i, word := range n.Words {
		if !found.Has(i) && hasStart(text, word) {
			found |= 1 << i
		}
	}
	return found
}

// hasStart finds a word where the terms of a text do not end with it: one Han
// character in a pair, or a Korean word under another particle.
func hasStart(text, word string) bool {
	switch start := []rune(word); {
	case unicode.Is(unicode.Hangul, start[0]):
		return strings.Contains(text, string(start[:min(2, len(start))]))
	case unicode.Is(unicode.Han, start[0]):
		return strings.Contains(text, word)
	}
	return false
}

func (n *weightedTerms) termsIn(f *passageHit) terms.Found { return n.inText(f.text()) }

func (f *passageHit) text() string {
	return f.Title + "\n" + f.Heading + "\n" + passage.WithoutLinks(f.Snippet)
}

// coverage returns the total weight of the found terms, from 0 to 1.
func (n *weightedTerms) coverage(found terms.Found) (sum float64) {
	for i, weight := range n.weights {
		if found.Has(i) || n.joinsFoundPairs(i, found) {
			sum += weight
		}
	}
	return sum
}

// joinsFoundPairs reports whether a pair of characters only joins two pairs that were
// found, as the end of one word and the start of the next do.
func (n *weightedTerms) joinsFoundPairs(i int, found terms.Found) bool {
	return i > 0 && found.Has(i-1) && found.Has(i+1) && terms.IsUnspaced([]rune(n.Words[i])[0])
}

// isAnsweredBy reports whether a passage may answer. If the sources
// never name what was asked about, only a close match of all the rest will do.
func (n *weightedTerms) isAnsweredBy(f *passageHit) bool {
	const enough, fewestBesideName = 0.55, 3
	found := n.termsIn(f)
	held, lacking := 0, 0
	for i, stress := range n.emphases {
		switch {
		case stress <= question.Framing || (n.unknown & n.names).Has(i):
		case found.Has(i):
			held++
		default:
			lacking++
		}
	}
	if n.unknown&n.names != 0 {
		return !n.otherSubject && (n.unknown&n.names).Count() == 1 && held >= fewestBesideName && lacking == 0
	}
	return n.coverage(found) >= enough && held >= min(2, held+lacking)
}

// wordsOf returns some of the terms as they were written, less the framing. Pairs
// of characters are joined again.
func (n *weightedTerms) wordsOf(found terms.Found) (words []string) {
	for i, word := range n.Words {
		if !found.Has(i) || n.emphases[i] <= question.Framing || n.joinsFoundPairs(i, ^found) {
			continue
		}
		pair := []rune(word)
		if last := len(words) - 1; last >= 0 && found.Has(i-1) && terms.IsUnspaced(pair[0]) && strings.HasSuffix(words[last], string(pair[0])) {
			words[last] += string(pair[1:])
		} else {
			words = append(words, word)
		}
	}
	return words
}

// isSemanticMatch reports whether a server's embedding model holds a passage to mean
// what is asked. A name has no paraphrase, so none is near if the sources lack one.
func (n *weightedTerms) isSemanticMatch(f *passageHit) bool {
	return f.Closeness >= surelyNear && n.unknown&n.names == 0
}
