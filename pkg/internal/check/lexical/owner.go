package lexical

import (
	"slices"
	"strings"
)

// borrowedQuantity finds a number that was taken from another row or entry: the
// statement that fits the rest of the claim best gives a different one.
func (m *match) borrowedQuantity() *objection {
	for i, it := range m.items {
		if it.quantity == nil || it.quantity.isLoose() || !m.anywhere.has(i) {
			continue
		}
		rest := m.itemsWhere(func(other item) bool { return !other.light }) &^ (1 << i) & m.anywhere & m.clauseOf(it)
		with, without := m.fittest(i, rest, true), m.fittest(i, rest, false)
		if with < 0 || without < 0 || count(m.withHeading(without)&rest) < 2 || !m.says(without, i) {
			continue
		}
		if m.fitsBetter(without, with, rest) && m.differs(it.quantity, m.peer(without, it.quantity), without) {
			m.show(without)
			return m.contradiction(m.peer(without, it.quantity), it.quantity)
		}
	}
	return nil
}

// fitsBetter reports whether a sentence has clearly more of some items than the
// giver has. A giver with words of its own may be the claim's other source.
func (m *match) fitsBetter(sentence, giver int, items itemSet) bool {
	const restated, margin = 0.65, 0.15
	held, given := m.withHeading(sentence), m.withHeading(giver)|m.holds[m.source.antecedent(giver)]
	fit := m.share(held, items)
	return m.namesOtherTerm(giver, sentence) || fit >= max(restated, m.share(given, items)+margin) && m.share(given&^held, items) <= margin/2
}

// namesOtherTerm reports whether two sentences stand under terms, and the claim
// names only the second.
func (m *match) namesOtherTerm(first, second int) bool {
	a, b := m.source.sentences[first].heading, m.source.sentences[second].heading
	return a >= 0 && b >= 0 && m.source.sentences[a].isTerm && m.source.sentences[b].isTerm && m.holds[a] == 0 && m.holds[b] != 0
}

// says reports whether a sentence has at least half of the claim, apart from one item.
func (m *match) says(sentence, except int) bool {
	return m.share(m.withHeading(sentence), m.itemsWhere(func(item) bool { return true })&^(1<<except)) >= 0.5
}

// fittest returns the sentence with most of the rest of a claim, among those
// that give its number, or else those that give a peer of it. It is -1 without one.
func (m *match) fittest(number int, rest itemSet, giving bool) int {
	fittest, highest := -1, -1.0
	for i, held := range m.holds {
		if held == 0 || m.withHeading(i).has(number) != giving || !giving && i >= m.source.body {
			continue
		}
		if fit := m.coverage(m.withHeading(i) & rest); fit > highest && (giving || m.peer(i, m.items[number].quantity) != nil) {
			fittest, highest = i, fit
		}
	}
	return fittest
}

// peer returns a sentence's first quantity that measures the same sort of thing
// as the claimed one, and that the claim does not have.
func (m *match) peer(sentence int, claimed *quantity) *quantity {
	given := m.source.quantitiesOf(sentence)
	for i := range given {
		q := &given[i]
		if !q.isLoose() && reasonFor(q) == reasonFor(claimed) && dimensionOf(q.unit) == dimensionOf(claimed.unit) &&
			(m.source.isEntry(sentence) || m.haveSameNeighbour(claimed, q, -1) || m.haveSameNeighbour(claimed, q, 1)) &&
			!slices.ContainsFunc(m.quantities, func(other quantity) bool { return q.gives(&other) }) {
			return q
		}
	}
	return nil
}

// antecedent returns the sentence that a first word such as "It" points back to,
// or else the sentence itself.
func (s *Source) antecedent(i int) int {
	if i > 0 && slices.Contains([]string{"it", "its", "this", "they", "their", "these", "he", "his", "she", "her"}, s.tokensOf(i)[0].lower) {
		return i - 1
	}
	return i
}

// show makes one sentence the passage, since an objection rests on it.
func (m *match) show(i int) {
	m.best, m.window = i, window{i, i, m.source.sentences[i].start, m.source.sentences[i].end}
}

func (m *match) contradiction(given, wanted *quantity) *objection {
	said, claimed := withoutSharedUnit(m.source.spellQuantity(given), m.spellQuantity(wanted))
	return differentWords(reasonFor(wanted), said, claimed)
}

// narrow leaves the neighbours out of the passage when the best sentence is all
// that the claim restates: they would hide the difference.
func (m *match) narrow(differing int) {
	const restated = 0.7
	if m.restates(differing, restated) {
		m.show(m.best)
	}
}

// clauseOf returns the items of the statement that an item stands in, where a
// claim joins several with a semicolon or ", and".
func (m *match) clauseOf(it item) itemSet {
	endsClause := func(i int) bool {
		gap := m.gapAfter(i)
		return strings.Contains(gap, ";") || strings.Contains(gap, ",") && slices.Contains([]string{"and", "but", "while", "whereas"}, m.tokens[i+1].lower)
	}
	first, last := it.first, it.last
	for first > 0 && !endsClause(first-1) {
		first--
	}
	for last+1 < len(m.tokens) && !endsClause(last) {
		last++
	}
	return m.itemsWhere(func(other item) bool { return first <= other.first && other.first <= last })
}
