package lexical

import "slices"

const (
	// hedgingWords make a statement a guess, or true of only some cases.
	hedgingWords = " may might could possibly perhaps potentially probably likely appears appear seems seem suggest suggests would" +
		" some most many often usually generally typically normally sometimes tend tends expected estimated projected forecast planned proposed "
	// softeningWords are what a claim may keep a hedge with.
	softeningWords = hedgingWords + "can about roughly around predicted expects several commonly frequently mostly possible "
	// absoluteWords leave a statement no exception and no doubt.
	absoluteWords = " all every always never any everyone entirely completely regardless guaranteed guarantees guarantee definitely certain certainly" +
		" proved proven proves prove established confirmed conclusively "
	// causalWords give one thing as the reason for another.
	causalWords = " because since due owing thanks caused cause causes reason result results resulting therefore thus hence so why as led leads driven "
)

// Signs are differences in wording that often change a claim's meaning, and that
// an entailment model often overlooks. Each runs from 0 to 1.
type Signs struct {
	// Found is the share of the claim that the statements have.
	Found float64
	// Added is high where a claim copies the source, and then goes on in words of its own.
	Added float64
	// Unhedged is high where the closest statement has a word such as "may", and the claim none.
	Unhedged float64
	// Absolute is 1 where only the claim has a word such as "always", and Causal
	// where only the claim gives a reason.
	Absolute, Causal float64
	// Reordered is high where the closest statement has the claim's words in another order.
	Reordered float64
	// FarName and FarNumber are 1 where the source has a name or a number of the claim
	// only away from the closest statement.
	FarName, FarNumber float64
}

// Signs compares the claim with some statements, the closest first.
func (o Overlap) Signs(statements []int) Signs {
	if len(statements) == 0 {
		return Signs{}
	}
	m, top := o.m, statements[0]
	var found, near itemSet
	var given []token
	for _, i := range statements {
		found, given = found|m.withHeading(i), append(given, m.source.tokensOf(i)...)
	}
	for i := max(0, top-2); i <= min(top+1, m.source.body-1); i++ {
		near |= m.withHeading(i)
	}
	restated := m.coverage(m.withHeading(top))
	isFar := func(is func(item) bool) float64 { return oneIf(m.itemsWhere(is)&m.anywhere&^near != 0) }
	return Signs{
		Found:     m.coverage(found),
		Added:     m.added(found),
		Unhedged:  restated * oneIf(hasAny(m.source.tokensOf(top), hedgingWords) && !hasAny(m.tokens, softeningWords)),
		Absolute:  oneIf(hasOwn(m.tokens, given, absoluteWords)),
		Causal:    oneIf(hasAny(m.tokens, " because due owing thanks ") && !hasAny(m.source.tokensOf(top), causalWords)),
		Reordered: restated * m.disorder(top),
		FarName:   restated * isFar(func(it item) bool { return it.isName && m.isRare(it) }),
		FarNumber: isFar(func(it item) bool { return it.quantity != nil && !it.quantity.isLoose() && reasonFor(it.quantity) == ReasonNumber }),
	}
}

// isRare tells a name that the source mentions from the one that it is about.
func (m *match) isRare(it item) bool {
	const mostMentions = 8
	return len(m.source.stems.of(it.stem)) <= mostMentions
}

// added weighs the longest run of words that are not found by how fully the rest is.
func (m *match) added(found itemSet) float64 {
	const shortest, long = 1, 3
	longest := m.longestGap(found)
	rest := m.share(found, m.itemsWhere(func(it item) bool { return !it.light })&^longest)
	return min(1, max(0, count(longest)-shortest)/long) * rest * rest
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

// disorder is the share of the words that a sentence has of the claim which would
// have to move to be in the claim's order.
func (m *match) disorder(sentence int) float64 {
	given := m.source.tokensOf(sentence)
	var rising []int // the least last place of an ordered run of each length
	shared := 0
	for _, it := range m.items {
		at := slices.IndexFunc(given, func(t token) bool { return t.stem == it.stem })
		if at < 0 {
			continue
		}
		shared++
		if k, _ := slices.BinarySearch(rising, at); k < len(rising) {
			rising[k] = at
		} else {
			rising = append(rising, at)
		}
	}
	return float64(shared-len(rising)) / float64(max(1, shared))
}
