package lexical

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// differs reports whether a sentence's quantity rules out the claimed one. It does
// not if the claim may have rounded, converted or computed its number.
func (m *match) differs(claimedQuantity, givenQuantity *quantity, sentence int) bool {
	claimed, given := value{&m.reading, claimedQuantity}, value{&m.source.reading, givenQuantity}
	values := m.source.values(m.source.quantitiesOf(sentence))
	if claimed.value == given.value && claimed.unit != "" && given.unit != "" && claimed.unit != given.unit {
		return true
	}
	var operands []float64
	for _, v := range slices.Concat(values, m.values(m.quantities)) {
		if !v.isDate() && v.quantity != claimedQuantity {
			operands = append(operands, v.value)
		}
	}
	if claimed.unit == "percent" && given.value == 100-claimed.value && len(m.lacking(m.withHeading(sentence))) > 1 {
		return false // the rest of the whole, in other words
	}
	a, _ := claimed.rate()
	b, _ := given.rate()
	return claimed.isComparableTo(given) && (a == b || a == "" || b == "") &&
		!claimed.agreesWith(given) && !isInRange(claimed, values) && !isInRange(given, m.values(m.quantities)) &&
		(claimed.isWhen() || !claimed.followsFrom(operands))
}

// isComparableTo reports whether two values measure the same sort of thing, as far
// as their units show.
func (v value) isComparableTo(other value) bool {
	switch {
	case v.wordAt(v.first) == other.wordAt(other.first) && (v.hasUnknownSuffix() || other.hasUnknownSuffix()):
		return false // 200m may be 200 million
	case v.unit != "" && other.unit != "":
		return v.kind() == other.kind()
	case v.unit == "" && other.unit == "":
		const widestRatio = 1e4 // beyond it, one is a count and the other a rank or a footnote
		small, large := min(math.Abs(v.value), math.Abs(other.value)), max(math.Abs(v.value), math.Abs(other.value))
		return v.kind() == other.kind() && v.kind() != "" || (v.isFigure() == other.isFigure() || v.isCount() && other.isCount()) && (large <= widestRatio*max(small, 1) || v.kind() == other.kind())
	case v.unit == "":
		v, other = other, v
	}
	return v.unit != "percent" && other.kind() == "" && !other.hasUnknownSuffix() && !other.spelt
}

// isCount reports whether a number, in digits or in words, is no rank and no loose "one".
func (v value) isCount() bool {
	return v.isFigure() || v.spelt && !v.isLoose() && !(scanner{v.text, v.tokens}).isOrdinal(v.quantity)
}

// hasUnknownSuffix reports whether letters that are no unit end the number, as in "1.7x".
func (v value) hasUnknownSuffix() bool {
	if foreign := v.tokens[v.first].vocabulary; foreign != nil && foreign.Language.IsUnspaced() {
		return false // every number touches the next word
	}
	return v.unit == "" && !v.decade && (scanner{v.text, v.tokens}.gap(v.last) == "" || isListed(v.wordAt(v.last+1), " m b x "))
}

// rate returns the unit of time in "$10 a month" or "60 requests per minute", and its token.
func (v value) rate() (unit string, last int) {
	const reach = 3
	s := scanner{v.text, v.tokens}
	for i := v.last + 1; i <= v.last+reach && i < len(v.tokens) && !v.tokens[i].digits && !strings.ContainsAny(s.gap(i-1), ",;.("); i++ {
		if unit := unitOf(s.lower(i)); sizeOf(unit).dimension == "time" && (s.gap(i-1) == "/" || isListed(s.lower(i-1), " per a an each every ")) {
			return unit, i
		}
	}
	return "", 0
}

// otherRate finds the claim's amount given for another period.
func (m *match) otherRate() *objection {
	const restated = 0.5
	words := m.itemsWhere(func(it item) bool { return it.quantity == nil && unitOf(it.lower) == "" })
	for i, it := range m.items {
		if it.quantity == nil || it.quantity.isLoose() || m.share(m.inContext(), words) < restated {
			continue
		}
		wanted, end := value{&m.reading, it.quantity}.rate()
		var found *objection
		for _, given := range m.source.values(m.source.quantitiesOf(m.best)) {
			if wanted == "" || !given.gives(it.quantity) {
				continue
			}
			unit, last := given.rate()
			if unit == "" || unit == wanted {
				return nil
			}
			found = differentWords(ReasonNumber, given.spelling(given.first, last), m.spelling(it.first, end))
		}
		if found != nil {
			m.narrow(i)
			return found
		}
	}
	return nil
}

// signAfter returns the signs that end a grade or a name, as in AA+, A− and C#.
func signAfter(text string, t token) string {
	rest := strings.TrimLeft(text[t.end:], "+-−–#")
	if next, _ := utf8.DecodeRuneInString(rest); !t.capital || unicode.IsLetter(next) || unicode.IsDigit(next) {
		return ""
	}
	return dashes.Replace(text[t.end : len(text)-len(rest)])
}

// otherSign finds AA+ where the restated sentence has only AA-.
func (m *match) otherSign() *objection {
	const restated = 0.6
	if m.coverage(m.inContext()) < restated {
		return nil
	}
	for _, t := range m.tokens {
		wanted := signAfter(m.text, t)
		if wanted == "" {
			continue
		}
		said, agrees := "", false
		for _, given := range m.source.tokensOf(m.best) {
			if given.capital && given.lower == t.lower {
				sign := signAfter(m.source.text, given)
				if agrees = agrees || sign == wanted; sign != "" {
					said = m.source.text[given.start:given.end] + sign
				}
			}
		}
		if said != "" && !agrees {
			m.show(m.best)
			return differentWords(ReasonName, said, m.text[t.start:t.end]+wanted)
		}
	}
	return nil
}
