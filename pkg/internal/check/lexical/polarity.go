package lexical

import (
	"fmt"
	"slices"
	"strings"
)

// denied returns the stems that a negation among tokens[first:end] governs:
// the next few of its clause that say something.
func (r *reading) denied(first, end, reach int) []string {
	s := scanner{r.text, r.tokens[:end]}
	var stems []string
	for i := first; i < end; i++ {
		if !denies(s, i) {
			continue
		}
		for k, left := i+1, reach; k < end && left > 0 && !strings.ContainsAny(s.gap(k-1), ",;:()|—") && s.lower(k) != "but"; k++ {
			if !r.tokens[k].common {
				stems, left = append(stems, r.tokens[k].stem), left-1
			}
		}
	}
	return stems
}

func denies(s scanner, i int) bool {
	if !s.tokens[i].negation {
		return false
	}
	// "Not only" affirms, and "No. 5", "no more than" and "not-for-profit" deny nothing.
	return s.lower(i+2) != "than" && !slices.Contains([]string{"only", "just", "until", "doubt", "matter"}, s.lower(i+1)) && !strings.ContainsAny(s.gap(i), ".-")
}

// soundsNegative allows for the many ways to deny something without "not". A
// word that the other side has too, such as "free", explains no difference.
func soundsNegative(tokens, other []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool {
		if isPrefixedDenial(t.word, other) {
			return true
		}
		return t.negation || !has(other, t.word) && slices.Contains([]string{
			"rather", "instead", "lack", "fail", "unabl", "unlik", "non", "free", "ban", "prohibit", "forbid", "forbidden", "deni", "refus",
			"reject", "imposs", "absenc", "absent", "except", "exclud", "avoid", "prevent", "onli", "stop", "ceas", "unknown", "unsupport",
		}, t.stem)
	})
}

// isPrefixedDenial finds "unlimited" where the other side has "limit".
func isPrefixedDenial(w *word, other []token) bool {
	return !has(other, w) && slices.ContainsFunc(other, func(t token) bool {
		return !t.common && (w.stem == "un"+t.stem || w.lower == t.lower+"less" || negates(w, t.word))
	})
}

// deniedPhrase finds words that the claim affirms, and that the source has only
// straight after a negation. That sentence may call its subject "it", and so not
// be the best one.
func (m *match) deniedPhrase() *objection {
	const length, fewestItems = 4, 3
	if m.isForeign() {
		return nil
	}
	denial := -1
	for first := 0; first+length <= len(m.tokens) && !soundsNegative(m.tokens, nil); first++ {
		phrase := m.tokens[first : first+length]
		items := m.itemsWhere(func(it item) bool { return it.first >= first && it.first <= first+length })
		if count(items) >= fewestItems {
			denial = m.onlyDenial(phrase, items)
		}
		if denial >= 0 {
			m.show(denial)
			spelling := m.spelling(first, first+length-1)
			return &objection{
				reason: ReasonNegation, missing: []string{spelling}, contradicts: true,
				message: fmt.Sprintf("the source denies “%s”, and the claim does not", spelling),
			}
		}
	}
	return nil
}

// onlyDenial returns a sentence that denies a phrase, or -1 if none does or any
// other sentence affirms it.
func (m *match) onlyDenial(phrase []token, items itemSet) int {
	const restated = 0.9
	denial := -1
	for i, held := range m.holds[:m.source.body] {
		if held&items != items {
			continue
		}
		given := m.source.tokensOf(i)
		switch at := indexOfPhrase(given, phrase); {
		case at > 0 && denies(scanner{m.source.text, given}, at-1):
			denial = i
		case at >= 0 || m.coverage(held) >= restated:
			return -1
		}
	}
	return denial
}

func indexOfPhrase(tokens, phrase []token) int {
	for k := 0; k+len(phrase) <= len(tokens); k++ {
		if slices.EqualFunc(tokens[k:k+len(phrase)], phrase, func(a, b token) bool { return a.stem == b.stem }) {
			return k
		}
	}
	return -1
}

func has(tokens []token, w *word) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.stem == w.stem })
}

// flippedNegation finds a word that the claim and the sentence that it restates
// both have, and that only one of them denies.
func (m *match) flippedNegation() *objection {
	const restated, near, far = 0.6, 2, 6
	if m.coverage(m.inContext()) < restated || m.hasOppositeLimits() {
		return nil
	}
	if m.isForeign() {
		return m.flippedClause()
	}
	best := m.source.sentences[m.best]
	claimDenies, sourceDenies := m.denied(0, len(m.tokens), near), m.source.denied(best.firstToken, best.endToken, 1)
	for i, it := range m.items {
		spelling := m.spelling(it.first, it.last)
		switch {
		case !m.holds[m.best].has(i):
		case slices.Contains(claimDenies, it.stem) && !soundsNegative(m.source.tokensOf(m.best), m.tokens):
			return &objection{
				reason: ReasonNegation, missing: []string{spelling}, contradicts: true,
				message: fmt.Sprintf("the claim denies “%s”, and the source does not", spelling),
			}
		case slices.Contains(sourceDenies, it.stem) && !soundsNegative(m.tokens, m.source.tokensOf(m.best)) && m.source.deniesEvery(m.best, it.stem, far):
			return &objection{
				reason: ReasonNegation, missing: []string{spelling}, contradicts: true,
				message: fmt.Sprintf("the source denies “%s”, and the claim does not", spelling),
			}
		}
	}
	return nil
}

// deniesEvery reports whether a sentence has the stem only under a negation.
func (s *Source) deniesEvery(i int, stem string, reach int) bool {
	balance := 0
	for _, t := range s.tokensOf(i) {
		if t.stem == stem {
			balance++
		}
	}
	for _, denied := range s.denied(s.sentences[i].firstToken, s.sentences[i].endToken, reach) {
		if denied == stem {
			balance--
		}
	}
	return balance <= 0
}

// opposite finds "fell" where the restated sentence has "rose".
func (m *match) opposite() *objection {
	const restated = 0.6
	given := m.source.tokensOf(m.best)
	isNegation := func(t token) bool { return t.negation }
	for i, t := range m.tokens {
		k := slices.IndexFunc(given, func(other token) bool { return areOpposites(t.word, other.word) && !has(m.tokens, other.word) })
		if k < 0 || has(given, t.word) || i > 0 && m.tokens[i-1].lower == "non" || slices.ContainsFunc(m.tokens, isNegation) != slices.ContainsFunc(given, isNegation) {
			continue
		}
		item := slices.IndexFunc(m.items, func(it item) bool { return it.first == i })
		if item < 0 {
			item = len(m.items) // a common word, such as "after"
		}
		if m.restates(item, restated) {
			claimed, said := m.spelling(i, i), m.source.text[given[k].start:given[k].end]
			return &objection{
				reason: ReasonNegation, missing: []string{claimed}, instead: []string{said}, contradicts: true,
				message: fmt.Sprintf("the source says “%s”, not “%s”", said, claimed),
			}
		}
	}
	return nil
}
