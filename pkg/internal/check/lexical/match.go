package lexical

import (
	"math"
	"math/bits"
	"slices"
)

// itemSet has a bit for each item of a claim.
type itemSet uint64

func (s itemSet) has(i int) bool { return s&(1<<i) != 0 }

// match is a claim laid over a source.
type match struct {
	*claim
	source *Source

	weights []float64 // of each item; they add up to 1
	spread  []int     // how many sentences hold each item
	// holds gives the items of each sentence, and anywhere those of them all.
	holds    []itemSet
	anywhere itemSet
	// kindred are the words that the source has only in another form.
	kindred itemSet

	// terms are the headings of the manual's entries that the claim names.
	terms []int

	// best is the sentence of the passage that says most of the claim. It is -1
	// when no sentence shares a thing.
	best int
	window
	// extras are the sentences that add most to the best one.
	extras []int
}

func newMatch(c *claim, source *Source) *match {
	m := markItems(c, source)
	if slices.ContainsFunc(m.holds[:source.body], func(held itemSet) bool { return held != 0 }) {
		m.choosePassage()
		m.chooseExtras()
	}
	return m
}

// markItems returns a match that has no passage yet.
func markItems(c *claim, source *Source) *match {
	m := &match{claim: c, source: source, holds: make([]itemSet, len(source.sentences)), best: -1}
	total := 0.0
	for i, it := range c.items {
		m.spread = append(m.spread, m.mark(i, it))
		m.weights = append(m.weights, m.weigh(it, m.spread[i]))
		total += m.weights[i]
	}
	for i := range m.weights {
		m.weights[i] /= total
	}
	m.terms = m.namedTerms()
	return m
}

// mark notes the sentences that hold an item, and returns how many do.
func (m *match) mark(i int, it item) int {
	var sentences []int32
	if it.quantity != nil {
		sentences = m.sentencesGiving(it.quantity)
	} else if sentences = m.source.stems.of(it.stem); len(sentences) == 0 && it.family != "" {
		if sentences = m.source.stems.ofFamily(it.family); len(sentences) > 0 {
			m.kindred |= 1 << i
		}
	}
	for _, sentence := range sentences {
		m.holds[sentence] |= 1 << i
		m.anywhere |= 1 << i
	}
	return len(sentences)
}

func (m *match) sentencesGiving(claimed *quantity) []int32 {
	year := &quantity{value: float64(claimed.year), step: 1}
	yearIsGiven := claimed.year == 0 || slices.ContainsFunc(m.source.quantities, func(q quantity) bool { return q.givesNumber(year) })
	var sentences []int32
	for i := range m.source.sentences {
		for k, given := 0, m.source.quantitiesOf(i); k < len(given) && yearIsGiven; k++ {
			if given[k].gives(claimed) && !m.source.lacksUnit(i, &given[k], claimed) {
				sentences = append(sentences, int32(i))
				break
			}
		}
		// "In June", on a page of 2019, gives June 2019.
		if claimed.isDate() && claimed.day == 0 && yearIsGiven && m.source.hasBareMonth(i, claimed.month) && !slices.Contains(sentences[max(0, len(sentences)-1):], int32(i)) {
			sentences = append(sentences, int32(i))
		}
	}
	return sentences
}

// weigh favours an item that is rare in the source, since finding it says more.
func (m *match) weigh(it item, sentences int) float64 {
	const lightShare, assumedSentences = 0.3, 30
	weight := math.Log(1 + (assumedSentences+float64(len(m.holds)))/(1.5+float64(sentences)))
	if it.light && !it.isName || it.quantity != nil && it.quantity.isLoose() {
		return weight * lightShare
	}
	return weight
}

// isLoose reports whether prose often uses the number without meaning a count.
func (q *quantity) isLoose() bool { return q.spelt && q.value <= 2 && q.unit == "" }

func (m *match) coverage(items itemSet) float64 {
	sum := 0.0
	for rest := uint64(items); rest != 0; rest &= rest - 1 {
		sum += m.weights[bits.TrailingZeros64(rest)]
	}
	return sum
}

func (m *match) chooseExtras() {
	const mostExtras = 3
	for items := m.holds[m.best]; len(m.extras) < mostExtras; {
		next, highest := -1, 0.0
		for i, held := range m.holds {
			if held&^items == 0 {
				continue
			}
			// Of two that add as much, the one that is more about the claim wins.
			if gain := m.coverage(held&^items) + m.coverage(held)/10; gain > highest {
				next, highest = i, gain
			}
		}
		if next < 0 {
			return
		}
		m.extras, items = append(m.extras, next), items|m.holds[next]
	}
}

// inPassage returns the items of the passage, and of the heading above it.
func (m *match) inPassage() itemSet {
	var items itemSet
	for _, held := range m.holds[m.first : m.last+1] {
		items |= held
	}
	if heading := m.source.sentences[m.best].heading; heading >= 0 {
		items |= m.holds[heading]
	}
	return items
}

// inBest returns the items of the best sentence and the first n extras.
func (m *match) inBest(n int) itemSet {
	items := m.holds[m.best]
	for _, extra := range m.extras[:min(n, len(m.extras))] {
		items |= m.holds[extra]
	}
	return items
}

// itemsWhere returns the claim's items of one kind.
func (m *match) itemsWhere(is func(item) bool) itemSet {
	var items itemSet
	for i, it := range m.items {
		if is(it) {
			items |= 1 << i
		}
	}
	return items
}
