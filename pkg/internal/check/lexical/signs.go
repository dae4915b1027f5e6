package lexical

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// hedgingWords make a statement a guess, or true of only some cases.
	hedgingWords = " may might could possibly perhaps potentially probably likely appears appear seems seem suggest suggests would" +
		" some most many often usually generally typically normally sometimes tend tends expected estimated projected forecast planned proposed "
	// softeningWords are what a claim may keep a hedge with.
	softeningWords = hedgingWords + "can about roughly around predicted expects several commonly frequently mostly possible "
	// absoluteWords leave a statement no exception and no doubt.
	absoluteWords = " all every always never any everyone entirely completely regardless guaranteed guarantees guarantee definitely certain certainly" +
		" proved proven proves prove established confirmed conclusively "
)

// Signs are what wording tells of a claim, and an entailment model often overlooks.
// Each number runs from 0 to 1.
type Signs struct {
	// Found is the share of the claim that the statements have, and Restated the
	// share that the best sentence and its heading have.
	Found, Restated float64
	// InOrder is the share of the claim's words that the best sentence has in order.
	InOrder float64
	// Specific is high for a claim that is largely names and numbers, and Dated is 1
	// for one with a year. A paraphrase must keep those.
	Specific, Dated float64
	// Unhedged is high where the closest statement has a word such as "may", and the claim none.
	Unhedged float64
	// Absolute is 1 where only the claim has a word such as "always".
	Absolute float64
	// FarName is high where the source has a name of the claim only away from the
	// closest statement, as when words are given to the wrong speaker.
	FarName float64
	// Remeasured is 1 where the statements have a number of the claim only with another
	// unit, or as the opposite limit.
	Remeasured float64
	// Swapped says that two words of the best sentence have changed places in the claim.
	Swapped bool
}

// Signs compares the claim with some statements, the closest first.
func (o Overlap) Signs(statements []int) Signs {
	m := o.m
	if len(statements) == 0 || m.best < 0 {
		return Signs{}
	}
	var found, near itemSet
	var given []token
	for _, i := range statements {
		found, given = found|m.withHeading(i), append(given, m.source.tokensOf(i)...)
	}
	top := statements[0]
	for i := max(0, top-2); i <= min(top+1, m.source.body-1); i++ {
		near |= m.withHeading(i)
	}
	closeness := m.coverage(m.withHeading(top))
	rareNames := m.itemsWhere(func(it item) bool { return it.isName && m.isRare(it) })
	return Signs{
		Swapped:    m.hasSwap(),
		Found:      m.coverage(found),
		Restated:   m.coverage(m.inContext()),
		InOrder:    m.inOrder(),
		Specific:   m.specificness(),
		Dated:      oneIf(slices.ContainsFunc(m.quantities, func(q quantity) bool { return q.isYear() || q.year != 0 })),
		Unhedged:   closeness * oneIf(hasAny(m.source.tokensOf(top), hedgingWords) && !hasAny(m.tokens, softeningWords)),
		Absolute:   oneIf(hasOwn(m.tokens, given, absoluteWords)),
		FarName:    closeness * oneIf(rareNames&m.anywhere&^near != 0),
		Remeasured: oneIf(slices.ContainsFunc(m.quantities, func(q quantity) bool { return m.isRemeasured(&q, statements) })),
	}
}

// hasSwap reports whether two words each stand before the word that the other stands
// before in the best sentence. The order of a list means nothing.
func (m *match) hasSwap() bool {
	claim, source := scanner{m.text, m.tokens}, scanner{m.source.text, m.source.tokensOf(m.best)}
	type move struct{ from, to string }
	var moves []move
	for _, it := range m.items {
		var own []move
		for at, t := range source.tokens {
			if t.stem == it.stem && !it.light && (!claim.isInList(it.first) || !source.isInList(at)) {
				own = append(own, move{source.lower(at + 1), claim.lower(it.first + 1)})
			}
		}
		if slices.ContainsFunc(own, func(v move) bool { return v.from == v.to }) {
			continue
		}
		if slices.ContainsFunc(own, func(v move) bool { return v.from != "" && v.to != "" && slices.Contains(moves, move{v.to, v.from}) }) {
			return true
		}
		moves = append(moves, own...)
	}
	return false
}

func (s scanner) isInList(i int) bool {
	return isListed(s.lower(i-1), " and or ") || isListed(s.lower(i+1), " and or ") || strings.Contains(s.gap(i), ",")
}

// specificness reaches 1 when about a third of the words after the first are capitals or digits.
func (c *claim) specificness() float64 {
	const fullShare = 0.35
	words, specific := strings.Fields(c.text), 0.0
	for _, word := range words[min(1, len(words)):] {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, `"“(`))
		specific += oneIf(unicode.IsUpper(first) || strings.ContainsFunc(word, unicode.IsDigit))
	}
	return min(1, specific/float64(max(1, len(words)-1))/fullShare)
}

func (m *match) isRemeasured(claimed *quantity, statements []int) (differs bool) {
	for _, i := range statements {
		for _, given := range m.source.quantitiesOf(i) {
			if given.value != claimed.value || given.isDate() || claimed.isDate() {
				continue
			}
			otherUnit := given.unit != "" && claimed.unit != "" && given.unit != claimed.unit
			if differs = otherUnit || claimed.hedge.isLimit() && given.hedge == claimed.hedge.opposite(); !differs {
				return false
			}
		}
	}
	return differs
}

// isRare tells a name that the source mentions from the one that it is about.
func (m *match) isRare(it item) bool {
	const mostMentions = 8
	return len(m.source.stems.of(it.stem)) <= mostMentions
}

// longestGap returns the last of the longest runs of items that matter and are not found.
func (m *match) longestGap(found itemSet) (longest itemSet) {
	var run itemSet
	for i, it := range m.items {
		switch {
		case it.light:
		case found.has(i):
			run = 0
		default:
			if run |= 1 << i; count(run) >= count(longest) {
				longest = run
			}
		}
	}
	return longest
}
