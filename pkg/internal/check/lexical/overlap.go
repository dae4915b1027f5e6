package lexical

import (
	"math/bits"
	"slices"
	"strings"
)

// Overlap says which of a claim's words and values each sentence of a source
// has, so that a judge with limited room can choose what to read.
type Overlap struct{ m *match }

// Shared is a set of a claim's words and values.
type Shared uint64

// Overlap lays a claim, which is plain text, over a source.
func (l *Lexicon) Overlap(text string, source *Source) Overlap {
	return Overlap{newMatch(l.readClaim(text, nil), source)}
}

// Len returns how many statements the source has: sentences, headings and rows.
func (o Overlap) Len() int { return o.m.source.body }

// Text returns a statement as the source has it, with single spaces.
func (o Overlap) Text(i int) string {
	return o.m.source.excerpt(o.m.source.sentences[i].start, o.m.source.sentences[i].end)
}

// Words returns how many words a statement has.
func (o Overlap) Words(i int) int { return len(o.m.source.tokensOf(i)) }

// Heading returns the heading or table header above a statement, or -1.
func (o Overlap) Heading(i int) int { return o.m.source.sentences[i].heading }

// IsProse is false for a heading, a menu item and other fragments.
func (o Overlap) IsProse(i int) bool { return o.m.source.sentences[i].isProse }

// IsEntry reports whether a statement means little without its heading.
func (o Overlap) IsEntry(i int) bool { return o.m.source.isEntry(i) }

// PointsBack reports whether a statement starts with a word such as "It".
func (o Overlap) PointsBack(i int) bool { return o.m.source.antecedent(i) != i }

// Shared returns what a statement has of the claim.
func (o Overlap) Shared(i int) Shared { return Shared(o.m.holds[i]) }

// Coverage returns the share of the claim, from 0 to 1, that a set makes up.
// Words that are rare in the source count for more.
func (o Overlap) Coverage(s Shared) float64 { return o.m.coverage(itemSet(s)) }

// Lacking returns the longest run of the claim's words that some statements lack. It
// is "" if they lack most of the claim, since then no one part is at fault.
func (o Overlap) Lacking(statements []int) string {
	const leastFound = 0.4
	var found itemSet
	for _, i := range statements {
		found |= o.m.withHeading(i)
	}
	gap := uint64(o.m.longestGap(found))
	if gap == 0 || o.m.coverage(found) < leastFound {
		return ""
	}
	return o.m.spelling(o.m.items[bits.TrailingZeros64(gap)].first, o.m.items[bits.Len64(gap)-1].last)
}

// Subjects returns the claim's names that the source often uses, and that are not
// among those found. A page seldom says in each sentence what it is about.
func (o Overlap) Subjects(found Shared) []string {
	const fewestMentions = 2
	var subjects []string
	for i, it := range o.m.items {
		if it.quantity == nil && it.capital && !it.light && !itemSet(found).has(i) && o.m.spread[i] >= fewestMentions {
			subjects = append(subjects, o.m.spelling(it.first, it.last))
		}
	}
	return subjects
}

// OtherEntries reports, for each statement, whether it is about another setting
// than those that the claim names. One that names them too is not, and nor is one
// with several of the claim's words that their entries lack.
func (o Overlap) OtherEntries() []bool {
	const fewestNew = 2
	m, others := o.m, make([]bool, o.Len())
	var names, own itemSet
	for _, heading := range m.terms {
		if !strings.ContainsAny(o.Text(heading), "_.") { // "prunes" need not mean --prune
			return others
		}
		names |= m.holds[heading]
	}
	for i := range others {
		if !m.isOtherEntry(i) {
			own |= m.holds[i]
		}
	}
	for i, s := range m.source.sentences[:len(others)] {
		inEntry := s.isTerm || s.heading >= 0 && m.source.sentences[s.heading].isTerm
		others[i] = inEntry && m.isOtherEntry(i) && m.holds[i]&names != names && !slices.Contains(m.terms, i) && count(m.holds[i]&^own&^names) < fewestNew
	}
	return others
}
