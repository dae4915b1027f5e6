package index

import (
	"math"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// A query is what a search looks for. Its first concepts are the terms of its Set.
type query struct {
	terms.Set
	concepts   []concept
	isQuestion bool // it is worded as a question
}

// A concept is a term of a query, and how much it matters.
type concept struct {
	stem         string
	emphasis     float64
	idf, pageIDF float64
	recurrence   float64 // how many passages have it, in a document that does
	// Its shares of the query among passages, and among documents.
	weight, pageWeight float64
}

// parseQuery takes keywords as they are. The framing of a question counts for less.
func parseQuery(text string) *query {
	q := &query{Set: question.Terms(text), isQuestion: question.Is(text)}
	for _, stem := range q.Stems {
		if n := q.add(stem); q.isQuestion {
			n.emphasis = question.Stress(text, stem)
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
	i := slices.IndexFunc(q.concepts, func(n concept) bool { return n.stem == stem })
	if i < 0 {
		i, q.concepts = len(q.concepts), append(q.concepts, concept{stem: stem, emphasis: 1})
	}
	return &q.concepts[i]
}

// setWeights gives each concept its share of the query, once the frequencies are known.
func (q *query) setWeights() {
	var total, pageTotal float64
	for _, n := range q.concepts {
		total, pageTotal = total+q.importance(n, n.idf), pageTotal+q.importance(n, n.pageIDF)
	}
	for i := range q.concepts {
		n := &q.concepts[i]
		n.weight, n.pageWeight = q.importance(*n, n.idf)/total, q.importance(*n, n.pageIDF)/pageTotal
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
	return n.emphasis * math.Pow(rarity, rarityEffect) * math.Pow(n.recurrence, recurrenceEffect)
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
