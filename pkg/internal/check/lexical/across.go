package lexical

import (
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/stream"
)

// JudgeValues compares only the numbers and dates of a claim, for a source in
// another language. It reports false if none of them is at fault.
func (l *Lexicon) JudgeValues(text string, source *Source) (j Judgement, atFault bool) {
	m := markItems(l.readClaim(text, nil), source)
	given := source.values(source.quantities)
	for i, it := range m.items {
		claimed := value{&m.reading, it.quantity}
		if it.quantity == nil || m.anywhere.has(i) || claimed.spelt && claimed.unit == "" ||
			slices.ContainsFunc(given, claimed.mayRestate) {
			continue
		}
		spelling := m.spellQuantity(it.quantity)
		if rival, sentence := m.rivalAcross(claimed); rival != nil {
			at, o := source.sentences[sentence], differentWords(reasonFor(it.quantity), source.spellQuantity(rival), spelling)
			return Judgement{
				Outcome: stream.Ungrounded, Reason: o.reason, Message: o.message, Missing: o.missing, Instead: o.instead,
				Passage: source.excerpt(at.start, at.end), Contradicted: true, Objected: true,
			}, true
		}
		if !atFault {
			j = Judgement{Outcome: stream.Weak, Reason: reasonFor(it.quantity), Message: "the source does not give " + spelling, Missing: []string{spelling}, Objected: true}
			atFault = true
		}
	}
	return j, atFault
}

// mayRestate allows for rounding, for conversion, and for 1,500 from a country that
// writes its language's numbers as English does.
func (v value) mayRestate(given value) bool {
	return v.measuresSameAs(given) && v.isRoundingOf(given) ||
		v.unit == given.unit && v.spelling(v.first, v.last) == given.spelling(given.first, given.last) && v.first == v.last
}

func (v value) measuresSameAs(other value) bool {
	if v.isDate() || v.isYear() || other.isDate() || other.isYear() {
		return reasonFor(v.quantity) == reasonFor(other.quantity)
	}
	return v.unit == other.unit || sizeOf(v.unit).size != 0 && sizeOf(v.unit).dimension == sizeOf(other.unit).dimension
}

// rivalAcross returns the source's value in the claimed one's place, and its
// sentence. With no words to go by, that is one beside the claim's other numbers,
// or any of its kind in a short source.
func (m *match) rivalAcross(claimed value) (rival *quantity, sentence int) {
	const shortSource, widestRatio = 12, 1e4
	numbers := m.itemsWhere(func(it item) bool { return it.quantity != nil && !it.quantity.isYear() && !it.quantity.isLoose() })
	highest := 0.0
	for i := range m.source.body {
		if m.source.body > shortSource && (m.holds[i]&numbers == 0 || count(m.holds[i]) < 2) {
			continue
		}
		for _, given := range m.source.values(m.source.quantitiesOf(i)) {
			if !claimed.measuresSameAs(given) || given.spelt && given.unit == "" || slices.ContainsFunc(m.quantities, func(q quantity) bool { return given.gives(&q) }) {
				continue
			}
			if claimed.agreesWith(given) {
				return nil, 0
			}
			ratio := math.Abs(math.Log10(math.Abs(given.value / claimed.value)))
			otherScale := min(given.value, claimed.value) >= widestRatio && math.Abs(ratio-math.Round(ratio)) < 1e-9
			if claimed.unit == "" && !claimed.isDate() && !given.isDate() && ratio > math.Log10(widestRatio) && !otherScale {
				continue
			}
			likeness := 1 + float64(count(m.holds[i])) + oneIf(given.unit == claimed.unit) + 2*oneIf(given.wordAt(given.first) == claimed.wordAt(claimed.first))
			if likeness > highest {
				rival, sentence, highest = given.quantity, i, likeness
			}
		}
	}
	return rival, sentence
}
