package support

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/stream"
)

// otherName finds the sentence that the claim restates with another name in the
// same place, even if the claimed one stands elsewhere on the page.
func (m *match) otherName() *objection {
	const restated = 0.8
	best := m.source.sentences[m.best]
	for i, it := range m.items {
		if it.quantity != nil || !it.capital || m.inContext().has(i) || !m.restates(i, restated) {
			continue
		}
		for k := best.firstToken; k < best.endToken; k++ {
			if given := m.source.tokens[k]; given.capital && !given.common && m.sharesPlace(it, k) {
				claimed, said := m.spelling(it.first, it.last), m.source.spelling(k, k)
				return &objection{stream.Ungrounded, ReasonName, []string{claimed}, fmt.Sprintf("the source says %s, not %s", said, claimed), true}
			}
		}
	}
	return nil
}

// sharesPlace reports whether a token of the best sentence is foreign to the
// claim, and stands between the same two words as an item does.
func (m *match) sharesPlace(it item, token int) bool {
	best := m.source.sentences[m.best]
	claim, source := scanner{m.text, m.tokens}, scanner{m.source.text, m.source.tokens[best.firstToken:best.endToken]}
	k := token - best.firstToken
	// Two first words are capitals whatever they are, so they must both be rare.
	if k == 0 && (it.light || source.tokens[0].light || len(m.source.stems[it.stem]) > 0) {
		return false
	}
	return claim.lower(it.first-1) == source.lower(k-1) && claim.lower(it.last+1) == source.lower(k+1) &&
		!slices.ContainsFunc(m.items, func(other item) bool { return other.stem == source.tokens[k].stem })
}

func (m *match) missingName() *objection {
	var missing []string
	for _, name := range m.names {
		text := m.spelling(m.items[name[0]].first, m.items[name[len(name)-1]].last)
		if !slices.ContainsFunc(name, m.anywhere.has) && !m.source.abbreviates(text) && !m.isAttribution(m.items[name[0]].first) {
			missing = append(missing, text)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return &objection{stream.Ungrounded, ReasonName, missing, "the source does not name " + strings.Join(missing, ", "), false}
}

// isAttribution reports whether a name follows "according to". A page seldom
// names itself.
func (c *claim) isAttribution(first int) bool {
	for i := first - 1; i >= 0 && !strings.Contains(c.gapAfter(i), ","); i-- {
		if c.tokens[i].lower == "according" {
			return true
		}
	}
	return false
}

// abbreviates reports whether the source has a name's initials, or the name
// that the initials stand for.
func (s *Source) abbreviates(name string) bool {
	if words := strings.Fields(strings.ToLower(name)); len(words) > 1 {
		initials := ""
		for _, word := range words {
			initials += word[:1]
		}
		return len(s.stems[initials]) > 0 || strings.Contains(s.text, strings.Join(strings.Split(strings.ToUpper(initials), ""), "."))
	}
	if name = strings.TrimSuffix(name, "s"); name != strings.ToUpper(name) {
		return false
	}
	var initials []byte
	for _, t := range s.tokens {
		if t.capital || !t.common {
			initials = append(initials, s.text[t.start])
		}
	}
	return strings.Contains(string(initials), name)
}
