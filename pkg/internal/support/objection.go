package support

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/quote"
	"github.com/citekit/citekit/pkg/stream"
)

// objection is a definite thing that the source lacks or denies. No score
// outweighs one.
type objection struct {
	outcome stream.SupportOutcome
	reason  string
	missing []string
	message string
	// contradicts says that the source gives something else, and does not merely lack it.
	contradicts bool
}

// object returns the first objection, the surest kinds first, or nil.
func (m *match) object() *objection {
	for _, find := range []func() *objection{m.otherQuantity, m.missingQuantity, m.flippedNegation, m.opposite, m.otherName, m.missingName, m.distantQuantity} {
		if found := find(); found != nil {
			return found
		}
	}
	return nil
}

func (c *claim) missingQuote(source *Source, l *Lexicon) *objection {
	var missing []string
	for _, q := range c.quotes {
		if !source.quotable().Find(q).Found && !source.hasWordsOf(q, l) {
			missing = append(missing, q.Text)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return &objection{stream.Ungrounded, ReasonQuote, missing, "the source does not have the words " + listed(missing), false}
}

// hasWordsOf forgives a quotation its punctuation, such as a comma before "and".
func (s *Source) hasWordsOf(q quote.Quote, l *Lexicon) bool {
	words := l.tokenize(nil, q.Text, 0, len(q.Text))
	// A sign, a point or a power is punctuation too, so digits get no such grace.
	if len(words) < 2 || slices.ContainsFunc(words, func(t token) bool { return t.digits }) {
		return false
	}
	for i := range s.sentences {
		for given := s.tokensOf(i); len(given) >= len(words); given = given[1:] {
			if slices.EqualFunc(given[:len(words)], words, func(a, b token) bool { return a.lower == b.lower }) {
				return true
			}
		}
	}
	return false
}

func listed(texts []string) string { return "“" + strings.Join(texts, "”, “") + "”" }

func (r *reading) spellQuantity(q *quantity) string {
	text := r.spelling(q.first, q.last)
	if q.value < 0 {
		text = "-" + text
	}
	switch rest := r.text[r.tokens[q.last].end:]; {
	case strings.HasPrefix(rest, "%"):
		return text + "%"
	case q.unit != "" && q.last+1 < len(r.tokens) && unitOf(r.tokens[q.last+1].lower) != "":
		return text + r.text[r.tokens[q.last].end:r.tokens[q.last+1].end]
	}
	return text
}

func reasonFor(q *quantity) string {
	if q.isDate() || q.isYear() {
		return ReasonDate
	}
	return ReasonNumber
}

// restates reports whether the best sentence says so much of the claim, apart
// from one item, that it is about the same thing.
func (m *match) restates(except int, least float64) bool {
	others := m.itemsWhere(func(item) bool { return true }) &^ (1 << except)
	return m.holds[m.best]&others != 0 && m.share(m.inContext(), others) >= least
}

// inContext returns the items of the best sentence and its heading.
func (m *match) inContext() itemSet {
	if heading := m.source.sentences[m.best].heading; heading >= 0 {
		return m.holds[m.best] | m.holds[heading]
	}
	return m.holds[m.best]
}

// otherQuantity finds the sentence that the claim restates with another number,
// even if the claimed one stands elsewhere on the page.
func (m *match) otherQuantity() *objection {
	for i, it := range m.items {
		least := 0.3
		if m.anywhere.has(i) || it.quantity != nil && it.quantity.isLoose() {
			least = 0.7
		}
		if it.quantity == nil || m.holds[m.best].has(i) || !m.restates(i, least) {
			continue
		}
		if given := m.rival(it.quantity); given != nil {
			claimed, said := m.spellQuantity(it.quantity), m.source.spellQuantity(given)
			return &objection{stream.Ungrounded, reasonFor(it.quantity), []string{claimed}, fmt.Sprintf("the source says %s, not %s", withoutSharedUnit(said, claimed)...), true}
		}
	}
	return nil
}

func withoutSharedUnit(said, claimed string) []any {
	if space := strings.LastIndexByte(said, ' '); space > 0 && unitOf(strings.ToLower(said[space+1:])) != "" && strings.HasSuffix(claimed, said[space:]) {
		return []any{said[:space], strings.TrimSuffix(claimed, said[space:])}
	}
	return []any{said, claimed}
}

// rival returns the quantity of the best sentence that stands in the claimed
// one's place: one of its kind, between the same words.
func (m *match) rival(claimed *quantity) *quantity {
	var rival *quantity
	highest, given := 0, m.source.quantitiesOf(m.best)
	for i := range given {
		q := &given[i]
		if slices.ContainsFunc(m.quantities, func(other quantity) bool { return q.gives(&other) }) || reasonFor(q) != reasonFor(claimed) {
			continue
		}
		if next, given := m.beside(claimed, 1), m.source.beside(q, 1); (q.isLoose() || claimed.isLoose()) && (next == nil || given == nil || next.stem != given.stem) {
			continue
		}
		likeness := 0
		for _, step := range []int{-1, 1} {
			if a, b := m.beside(claimed, step), m.source.beside(q, step); a != nil && b != nil && a.stem == b.stem {
				likeness++
			}
		}
		if q.unit != "" && q.unit == claimed.unit || q.value == claimed.value || q.isDate() && claimed.isDate() || len(given) == 1 && !q.isLoose() && !claimed.isLoose() {
			likeness++
		}
		if likeness > highest {
			rival, highest = q, likeness
		}
	}
	return rival
}

// beside returns the nearest word before or after a quantity that is not common.
func (r *reading) beside(q *quantity, step int) *word {
	const reach = 3
	i := q.first
	if step > 0 {
		i = q.last
	}
	for range reach {
		if i += step; i >= 0 && i < len(r.tokens) && !r.tokens[i].common {
			return r.tokens[i].word
		}
	}
	return nil
}

func (m *match) missingQuantity() *objection {
	found := &objection{outcome: stream.Ungrounded}
	for i, it := range m.items {
		if it.quantity != nil && !it.quantity.isLoose() && !m.anywhere.has(i) {
			found.reason, found.missing = cmp.Or(found.reason, reasonFor(it.quantity)), append(found.missing, m.spellQuantity(it.quantity))
		}
	}
	if found.missing == nil {
		return nil
	}
	found.message = "the source does not give " + strings.Join(found.missing, ", ")
	return found
}

// distantQuantity finds a number that the page gives only of something else.
// A year or a date may well stand apart, at the top of the page.
func (m *match) distantQuantity() *objection {
	for i, it := range m.items {
		if it.quantity == nil || it.quantity.isLoose() || reasonFor(it.quantity) == ReasonDate || m.inPassage().has(i) {
			continue
		}
		if !slices.ContainsFunc(m.holds, func(held itemSet) bool { return held.has(i) && count(held) > 2 }) {
			number := m.spellQuantity(it.quantity)
			return &objection{stream.Weak, ReasonNumber, []string{number}, "the source gives " + number + " only in another connection", false}
		}
	}
	return nil
}
