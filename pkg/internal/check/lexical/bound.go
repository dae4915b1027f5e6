package lexical

import (
	"fmt"
	"slices"
	"strings"
)

// hedgeOf reads the words round the number from first to last. Its sentence
// starts at the token start.
func (s scanner) hedgeOf(first, last, start int) hedge {
	before := func(n int) string {
		if first-n < start {
			return ""
		}
		return s.lower(first - n)
	}
	bound, length := exact, 2
	switch one, two := before(1), before(2); {
	case isListed(one, " about around approximately approx roughly some estimated circa nearly almost "),
		strings.HasSuffix(strings.TrimRight(s.text[:s.tokens[first].start], "$€£"), "~"):
		return about
	case isListed(one, " over above after beyond exceeding "):
		bound, length = atLeast, 1
	case isListed(one, " under below before within "):
		bound, length = atMost, 1
	case one == "than" && isListed(two, " less fewer shorter lower smaller lighter cheaper earlier younger "),
		one == "most" && two == "at", one == "to" && two == "up", one == "of" && two == "maximum":
		bound = atMost
	case one == "than" && two != "rather" && two != "other", one == "least", one == "of" && isListed(two, " minimum upwards upward excess "):
		bound = atLeast
	case strings.HasPrefix(s.text[s.tokens[last].end:], "+"):
		return atLeast
	}
	if bound != exact && isListed(before(length+1), " no not ") {
		return bound.opposite()
	}
	return bound
}

func (h hedge) isLimit() bool { return h == atLeast || h == atMost }

func (h hedge) opposite() hedge {
	if h == atLeast {
		return atMost
	}
	return atLeast
}

// isRange reports whether two values are the ends of a range such as "10 to 15".
func isRange(low, high value) bool {
	between := strings.Trim(low.text[low.tokens[low.last].end:high.tokens[high.first].start], " %$€£")
	return low.value < high.value && (isListed(between, " - – to ") || between == "and" && low.wordAt(low.first-1) == "between")
}

// limitOf returns which way values[k] is a limit, and its words. Each end of a
// range is one.
func limitOf(values []value, k int) (hedge, string) {
	v := values[k]
	switch {
	case k > 0 && isRange(values[k-1], v):
		return atMost, v.text[v.tokens[values[k-1].first].start:v.tokens[v.first].start] + v.spellQuantity(v.quantity)
	case k+1 < len(values) && isRange(v, values[k+1]):
		_, words := limitOf(values, k+1)
		return atLeast, words
	}
	first := v.first
	for first > 0 && v.first-first < 3 && isListed(v.wordAt(first-1), limitWords) {
		first--
	}
	return v.hedge, strings.TrimRight(v.text[v.tokens[first].start:v.tokens[v.first].start], "$€£-−") + v.spellQuantity(v.quantity)
}

const limitWords = " no not at least most up to more less fewer than over above after beyond exceeding under below before within minimum maximum upwards of "

// otherBound finds the claim's number as a limit in the other direction, such as
// "at least 60%" where the source has "up to 60%" or "10–60%".
func (m *match) otherBound() *objection {
	const restated = 0.5
	sentence, given, claimed := m.source.tokensOf(m.best), m.source.values(m.source.quantitiesOf(m.best)), m.values(m.quantities)
	// "Nobody under 18" says the same as "only over 18".
	if soundsNegative(withoutLimits(m.tokens), sentence) != soundsNegative(withoutLimits(sentence), m.tokens) {
		return nil
	}
	for i, v := range claimed {
		wanted, words := limitOf(claimed, i)
		item := slices.IndexFunc(m.items, func(it item) bool { return it.quantity == v.quantity })
		if !v.hedge.isLimit() || wanted != v.hedge || item < 0 || !m.restates(item, restated) {
			continue
		}
		said, agrees := "", false
		for k, g := range given {
			if bound, spelling := limitOf(given, k); g.value == v.value && g.date == v.date && g.gives(v.quantity) {
				said, agrees = spelling, agrees || bound != wanted.opposite()
			}
		}
		if said != "" && !agrees {
			m.narrow(item)
			return differentWords(reasonFor(v.quantity), said, words)
		}
	}
	return nil
}

// hasOppositeLimits reports whether the claim and the best sentence speak of the two
// sides of one limit, so that one may deny what the other affirms.
func (m *match) hasOppositeLimits() bool {
	return slices.ContainsFunc(m.quantities, func(claimed quantity) bool {
		return claimed.hedge.isLimit() && slices.ContainsFunc(m.source.quantitiesOf(m.best), func(given quantity) bool {
			return given.value == claimed.value && given.hedge == claimed.hedge.opposite()
		})
	})
}

// withoutLimits drops the negation of "no more than", which denies nothing.
func withoutLimits(tokens []token) (kept []token) {
	for i, t := range tokens {
		if !t.negation || i+2 >= len(tokens) || tokens[i+2].lower != "than" {
			kept = append(kept, t)
		}
	}
	return kept
}

func differentWords(reason, said, claimed string) *objection {
	return &objection{
		reason: reason, missing: []string{claimed}, instead: []string{said}, contradicts: true,
		message: fmt.Sprintf("the source says %s, not %s", said, claimed),
	}
}
