package index

import (
	"math"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// synonymWorth is what a synonym counts for, beside the query's own word.
const synonymWorth = 0.55

// A query is what a search looks for. Its first notions are the terms of its Set.
type query struct {
	terms.Set
	notions []notion
	asks    bool // it is worded as a question
}

// A notion is a term of a query, and the other ways to say it.
type notion struct {
	wordings []wording // the query's own first
	stress   float64
	// Its shares of the query among passages, and among documents.
	weight, pageWeight float64
}

type wording struct {
	stem               string
	worth              float64 // of one use
	rarity, pageRarity float64
	recurrence         float64 // how many passages have it, in a document that does
}

// parseQuery takes keywords as they are. A question is in the asker's words and
// not the author's, so its terms have synonyms, and its framing counts for less.
func parseQuery(text string) *query {
	q := &query{Set: question.Terms(text), asks: question.Is(text)}
	for _, stem := range q.Stems {
		n := q.add(stem)
		if !q.asks {
			continue
		}
		n.stress = question.Stress(text, stem)
		for _, synonym := range question.Synonyms(stem).Stems {
			if !slices.Contains(q.Stems, synonym) {
				n.wordings = append(n.wordings, wording{stem: synonym, worth: synonymWorth})
			}
		}
	}
	for name := range identifiers(text) {
		if q.In(name) != 0 {
			q.add(terms.Stem(name))
		}
	}
	if q.asks && len(q.Stems) > 0 && text != strings.ToUpper(text) { // among keywords, AND is an operator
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

// add returns the notion of a stem, which it enters if need be.
func (q *query) add(stem string) *notion {
	i := slices.IndexFunc(q.notions, func(n notion) bool { return n.wordings[0].stem == stem })
	if i < 0 {
		i, q.notions = len(q.notions), append(q.notions, notion{wordings: []wording{{stem: stem, worth: 1}}, stress: 1})
	}
	return &q.notions[i]
}

func (q *query) wordings() (all []*wording) {
	for _, n := range q.notions {
		for i := range n.wordings {
			all = append(all, &n.wordings[i])
		}
	}
	return all
}

// weigh shares the query among its notions, once their rarities are known.
func (q *query) weigh() {
	var total, pageTotal float64
	for _, n := range q.notions {
		total, pageTotal = total+q.importance(n, n.wordings[0].rarity), pageTotal+q.importance(n, n.wordings[0].pageRarity)
	}
	for i := range q.notions {
		n := &q.notions[i]
		own := n.wordings[0]
		n.weight, n.pageWeight = q.importance(*n, own.rarity)/total, q.importance(*n, own.pageRarity)/pageTotal
		for j := 1; j < len(n.wordings); j++ {
			// A common word must not borrow the weight of a rare one.
			n.wordings[j].worth = synonymWorth * min(1, n.wordings[j].rarity/own.rarity)
		}
	}
}

// importance tells the subject of a question from a turn of phrase that is just
// as rare: a document that has a subject comes back to it. Since the asker
// did not choose words for their rarity, that counts for less.
func (q *query) importance(n notion, rarity float64) float64 {
	const rarityEffect, recurrenceEffect = 0.6, 0.3
	if !q.asks {
		return rarity
	}
	return n.stress * math.Pow(rarity, rarityEffect) * math.Pow(n.wordings[0].recurrence, recurrenceEffect)
}

// share returns the weight of some of the Set's terms.
func (q *query) share(found terms.Found) (sum float64) {
	for i := range q.Stems {
		if found.Has(i) {
			sum += q.notions[i].weight
		}
	}
	return sum
}
