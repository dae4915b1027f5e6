package lexical

import (
	"slices"
	"strings"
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
			if given := m.source.tokens[k]; given.capital && !given.common && m.sharesPlace(it, k) && !m.mayAbbreviate(it, given) {
				return differentWords(ReasonName, m.source.spelling(k, k), m.spelling(it.first, it.last))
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
	if k == 0 && (it.light || source.tokens[0].light || len(m.source.stems.of(it.stem)) > 0) {
		return false
	}
	return claim.lower(it.first-1) == source.lower(k-1) && claim.lower(it.last+1) == source.lower(k+1) &&
		!slices.ContainsFunc(m.items, func(other item) bool { return other.stem == source.tokens[k].stem })
}

func (m *match) missingName() *objection {
	var missing []string
	for _, name := range m.names {
		if m.items[name[0]].first >= m.labelLength() && m.lacksName(name) {
			missing = append(missing, m.spellName(name))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return &objection{
		reason: ReasonName, missing: missing,
		message: "the source does not name " + strings.Join(missing, ", "),
	}
}

func (m *match) spellName(name []int) string {
	return m.spelling(m.items[name[0]].first, m.items[name[len(name)-1]].last)
}

func (m *match) lacksName(name []int) bool {
	isFound := func(i int) bool { return m.anywhere.has(i) && (i == name[len(name)-1] || !isTitle(m.items[i].word)) }
	return !slices.ContainsFunc(name, isFound) && !m.source.abbreviates(m.spellName(name)) && !m.isAttribution(m.items[name[0]].first)
}

// labelLength counts the tokens of a lead-in such as "Key Findings:", whose
// capitals may be those of a heading.
func (c *claim) labelLength() int {
	const longest, fewestAfter = 5, 3
	for i := 0; i < longest && i+fewestAfter < len(c.tokens) && (c.tokens[i].capital || c.tokens[i].common); i++ {
		if gap := c.gapAfter(i); strings.Contains(gap, ": ") || strings.Contains(gap, " – ") || strings.Contains(gap, " — ") {
			return i + 1
		}
	}
	return 0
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
		var letters []byte
		for _, word := range words {
			letters = append(letters, word[0])
		}
		initials := string(letters)
		return len(s.stems.of(initials)) > 0 || strings.Contains(s.text, strings.Join(strings.Split(strings.ToUpper(initials), ""), "."))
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

// mayAbbreviate reports whether one of two words may be short for the other, or for
// a name that starts with it.
func (m *match) mayAbbreviate(it item, given token) bool {
	isInitials := func(text string) bool {
		return strings.TrimSuffix(text, "s") == strings.TrimSuffix(strings.ToUpper(text), "S")
	}
	return strings.HasPrefix(it.lower, given.lower) || strings.HasPrefix(given.lower, it.lower) ||
		it.lower[0] == given.lower[0] && isInitials(m.spelling(it.first, it.last)) != isInitials(m.source.text[given.start:given.end])
}
