package lexical

import "slices"

// namedTerms returns the headings of the entries whose term the claim has in full.
func (m *match) namedTerms() (headings []int) {
	for i, s := range m.source.sentences {
		if !s.isTerm || m.holds[i] == 0 {
			continue
		}
		name, gaps := m.source.tokensOf(i), scanner{m.source.text, m.source.tokensOf(i)}
		length := 1
		for length < len(name) && isListed(gaps.gap(length-1), " . - _ ") {
			length++
		}
		// A claim may use a word such as "port" and not mean the setting.
		isWord := wordTerm.MatchString(m.source.text[s.start:s.end]) && !term.MatchString(m.source.text[s.start:s.end])
		if !isWord && indexOfPhrase(m.tokens, name[:length]) >= 0 {
			headings = append(headings, i)
		}
	}
	return headings
}

// isOtherEntry reports whether the claim names an entry of a manual, and a
// sentence is no part of it.
func (m *match) isOtherEntry(i int) bool {
	return len(m.terms) > 0 && !slices.Contains(m.terms, m.source.sentences[i].heading)
}

// otherSetting finds a number that the entry which the claim names does not give
// with the claim's words, where one of its sentences gives another with them.
func (m *match) otherSetting() *objection {
	const restated = 0.4
	if len(m.terms) != 1 {
		return nil
	}
	heading := m.terms[0]
	for i, it := range m.items {
		if it.quantity == nil || it.quantity.isLoose() {
			continue
		}
		words := m.itemsWhere(func(other item) bool { return other.quantity == nil && !other.light && unitOf(other.lower) == "" }) & m.clauseOf(it) &^ m.holds[heading]
		var rival *quantity
		var entry, withNumber itemSet
		sentence, highest := -1, 0.0
		for k := heading + 1; k < m.source.body && m.source.sentences[k].heading == heading; k++ {
			if entry |= m.holds[k]; m.holds[k].has(i) {
				withNumber |= m.holds[k]
			}
			for _, given := range m.source.values(m.source.quantitiesOf(k)) {
				fit := m.coverage(m.holds[k]&words) * (1 + oneIf(m.haveSameNeighbour(it.quantity, given.quantity, -1)) + oneIf(dimensionOf(given.unit) == dimensionOf(it.quantity.unit)))
				if fit > highest && given.isComparableTo(value{&m.reading, it.quantity}) && !slices.ContainsFunc(m.quantities, func(q quantity) bool { return given.gives(&q) }) {
					rival, sentence, highest = given.quantity, k, fit
				}
			}
		}
		if rival == nil {
			continue
		}
		isOfSomethingElse := withNumber&words == 0 && words&^m.holds[sentence] == 0
		if (withNumber == 0 || isOfSomethingElse) && m.share(m.holds[sentence], words&entry) >= restated && m.share(entry, words) >= restated && m.differs(it.quantity, rival, sentence) {
			m.show(sentence)
			return m.contradiction(rival, it.quantity)
		}
	}
	return nil
}
