package index

import (
	"math"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// synonymWeight is what a synonym counts for, beside the query's own word.
const synonymWeight = 0.55

// A query is what a search looks for. Its first concepts are the terms of its Set.
type query struct {
	terms.Set
	concepts   []concept
	isQuestion bool // it is worded as a question
}

// A concept is a term of a query, and the other ways to say it.
type concept struct {
	variants []variant // the query's own first
	emphasis float64
	// Its shares of the query among passages, and among documents.
	weight, pageWeight float64
}

// A variant is one way to write a concept: the query's own word, or a synonym.
type variant struct {
	stem         string
	weight       float64 // of one use
	idf, pageIDF float64
	recurrence   float64 // how many passages have it, in a document that does
}

// parseQuery takes keywords as they are. A question is in the asker's words and
// not the author's, so its terms have synonyms, and its framing counts for less.
func parseQuery(text string) *query {
	q := &query{Set: question.Terms(text), isQuestion: question.Is(text)}
	for _, stem := range q.Stems {
		n := q.add(stem)
		if !q.isQuestion {
			continue
		}
		n.emphasis = question.Stress(text, stem)
		for _, synonym := range question.Synonyms(stem).Stems {
			if !slices.Contains(q.Stems, synonym) {
				n.variants = append(n.variants, variant{stem: synonym, weight: synonymWeight})
			}
		}
	}
	for name := range identifiers(text) {
		if q.In(name) != 0 {
			q.add(terms.Stem(name))
		}
	}
	if q.isQuestion && len(q.Stems) > 0 && text != strings.ToUpper(text) { // among keywords, AND is an operator
		for word := range terms.Words(text) {
			if isCommonAsName(word) {
				q.add(word)
			}
		}
	}
	for _, stem := range q.Stems {
		for _, pair := range syllablePairs(stem) {
			q.add(pair)
		}
	}
	return q
}

// add returns the concept of a stem, which it enters if need be.
func (q *query) add(stem string) *concept {
	i := slices.IndexFunc(q.concepts, func(n concept) bool { return n.variants[0].stem == stem })
	if i < 0 {
		i, q.concepts = len(q.concepts), append(q.concepts, concept{variants: []variant{{stem: stem, weight: 1}}, emphasis: 1})
	}
	return &q.concepts[i]
}

func (q *query) allVariants() (all []*variant) {
	for _, n := range q.concepts {
		for i := range n.variants {
			all = append(all, &n.variants[i])
		}
	}
	return all
}

// setWeights gives each concept its share of the query, once the frequencies are known.
func (q *query) setWeights() {
	var total, pageTotal float64
	for _, n := range q.concepts {
		total, pageTotal = total+q.importance(n, n.variants[0].idf), pageTotal+q.importance(n, n.variants[0].pageIDF)
	}
	for i := range q.concepts {
		n := &q.concepts[i]
		own := n.variants[0]
		n.weight, n.pageWeight = q.importance(*n, own.idf)/total, q.importance(*n, own.pageIDF)/pageTotal
		for j := 1; j < len(n.variants); j++ {
			// A common word must not borrow the weight of a rare one.
			n.variants[j].weight = synonymWeight * min(1, n.variants[j].idf/own.idf)
		}
	}
}

// importance tells the subject of a question from a turn of phrase that is just
// as rare: a document that has a subject comes back to it. Since the asker
// did not choose words for their rarity, that counts for less.
func (q *query) importance(n concept, rarity float64) float64 {
	const rarityEffect, recurrenceEffect = 0.6, 0.3
	if !q.isQuestion {
		return rarity
	}
	return n.emphasis * math.Pow(rarity, rarityEffect) * math.Pow(n.variants[0].recurrence, recurrenceEffect)
}

// share returns the weight of some of the Set's terms.
func (q *query) share(found terms.Found) (sum float64) {
	for i := range q.Stems {
		if found.Has(i) {
			sum += q.concepts[i].weight
		}
	}
	return sum
}
