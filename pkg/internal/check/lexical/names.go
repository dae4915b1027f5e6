package lexical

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
				return &objection{
					outcome: stream.Ungrounded, reason: ReasonName, missing: []string{claimed}, instead: []string{said}, contradicts: true,
					message: fmt.Sprintf("the source says %s, not %s", said, claimed),
				}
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

// otherSubject doubts a sentence that is there word for word, but of another name.
// The page has both names, and they may be one thing's.
func (m *match) otherSubject() *objection {
	const fewestWords = 4
	given := m.source.tokensOf(m.best)
	claimed, said := leadingCapitals(m.tokens), leadingCapitals(given)
	rest := m.tokens[len(claimed):]
	if len(rest) < fewestWords || indexOfPhrase(given[len(said):], rest) != 0 {
		return nil
	}
	isForeignTo := func(other []token) func(token) bool {
		return func(t token) bool { return !t.common && !t.light && !has(other, t.word) }
	}
	if !slices.ContainsFunc(claimed, isForeignTo(given)) || !slices.ContainsFunc(said, isForeignTo(m.tokens)) {
		return nil
	}
	name, other := m.spelling(0, len(claimed)-1), m.source.text[said[0].start:said[len(said)-1].end]
	return &objection{
		outcome: stream.Weak, reason: ReasonName, missing: []string{name}, instead: []string{other},
		message: fmt.Sprintf("the source says this of %s, not %s", other, name),
	}
}

func leadingCapitals(tokens []token) []token {
	n := 0
	for n < len(tokens) && tokens[n].capital {
		n++
	}
	return tokens[:n]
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
		outcome: stream.Ungrounded, reason: ReasonName, missing: missing,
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

// missingLabel doubts a lead-in that the source lacks, unless what follows has a
// subject of its own: in "Ada Lind: led the work" it is the subject.
func (m *match) missingLabel() *objection {
	length := m.labelLength()
	if length == 0 || len(m.names) == 0 || m.items[m.names[0][0]].first >= length || !m.lacksName(m.names[0]) {
		return nil
	}
	next := m.tokens[length]
	isName := slices.ContainsFunc(m.source.tokens, func(t token) bool {
		return t.capital && t.lower == next.lower && t.start > 1 && m.source.text[t.start-1] == ' ' && isLetter(m.source.text[t.start-2])
	})
	if next.capital && (next.common || isName) {
		return nil
	}
	label := m.spellName(m.names[0])
	return &objection{
		outcome: stream.Weak, reason: ReasonName, missing: []string{label},
		message: "the source does not name " + label + ", which may be only a heading",
	}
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
