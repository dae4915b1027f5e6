package lexical

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

const (
	// reasoningWords show that a number is the writer's own, or worked out.
	reasoningWords = " our we my i too if would exceed exceeds so therefore thus hence total together combined sum overall average" +
		" both round return twice double half leaves leaving remaining rest plus minus extra difference spare margin "
	periodWords = " second seconds minute minutes hour hours hourly day days daily week weeks weekly month months monthly" +
		" year years yearly annual annually quarter "
	weekdays = " monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays sundays "
)

// value is a quantity in its text.
type value struct {
	*reading
	*quantity
}

func (r *reading) values(quantities []quantity) []value {
	values := make([]value, len(quantities))
	for i := range quantities {
		values[i] = value{r, &quantities[i]}
	}
	return values
}

func (c *comparison) valuesOf(i int) []value { return c.source.values(c.source.quantitiesOf(i)) }

func (v value) wordAt(i int) string { return scanner{v.text, v.tokens}.lower(i) }

func (v value) isWhen() bool { return v.isDate() || v.isYear() && v.kind() == "" }

// kind says what a number counts: a currency, a dimension, a time of day, or the
// word after it. It is "" for a bare number or a date.
func (v value) kind() string {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(v.text[:v.tokens[v.first].start], ` \`))
	after, _ := utf8.DecodeRuneInString(strings.TrimLeft(v.text[v.tokens[v.last].end:], " "))
	switch {
	case v.isDate():
		return ""
	case unicode.Is(unicode.Sc, before):
		return string(before)
	case v.unit == "dollar":
		return "$"
	case v.unit == "euro":
		return "€"
	case v.unit != "":
		return cmp.Or(sizeOf(v.unit).dimension, v.unit)
	case unicode.Is(unicode.Sc, after), terms.IsUnspaced(after) && after != '年':
		return string(after)
	case isListed(v.wordAt(v.last+1), " am pm "):
		return v.wordAt(v.last + 1)
	case v.isYear() && (v.first == 0 || isListed(v.wordAt(v.first-1), " in since until by from of the ")):
		return ""
	}
	return v.counted(v.quantity)
}

// isFigure leaves out "one of them", "the first", and the digits of an id such as E-01.
func (v value) isFigure() bool {
	if v.spelt {
		return v.value > 1 && v.kind() != "" && !strings.HasSuffix(v.wordAt(v.last), "th") && !isListed(v.wordAt(v.last), " second third twice ")
	}
	return v.first == 0 || len(v.wordAt(v.first-1)) > 1 || v.tokens[v.first-1].digits || scanner{v.text, v.tokens}.gap(v.first-1) != "-"
}

// period returns the start of the unit of time in a rate, as in "60 requests a minute".
func (v value) period() string {
	const reach = 5
	for i := v.last + 1; i <= v.last+reach; i++ {
		if word := v.wordAt(i); isListed(word, periodWords) && (i > v.last+1 || v.unit == "" || v.kind() != "time") {
			return strings.NewReplacer("dai", "day", "ann", "yea").Replace(word[:3])
		}
	}
	return ""
}

func (v value) String() string {
	if kind := v.kind(); strings.ContainsAny(kind, "$€£¥") {
		return kind + v.spelling(v.first, v.last)
	}
	return v.spellQuantity(v.quantity)
}

// otherValue says which number or date of the statement sentence i gives otherwise, or is "".
func (c *comparison) otherValue(i int) string {
	for _, claimed := range c.values(c.quantities) {
		if !claimed.isFigure() {
			continue
		}
		for _, given := range c.valuesOf(i) {
			if given.isFigure() && c.standsInPlace(claimed, given, i) && !c.isAccountedFor(claimed, given, i) {
				return fmt.Sprintf("says %s, but its page says %s", claimed, given)
			}
		}
	}
	return ""
}

// standsInPlace reports whether two values are given of the same thing.
func (c *comparison) standsInPlace(claimed, given value, i int) bool {
	if claimed.isWhen() != given.isWhen() || claimed.kind() != given.kind() {
		return false
	}
	if a, b := claimed.period(), given.period(); a != b && a != "" && (b != "" || c.isSentenceQuoted(i) && !c.isRestated(i)) {
		return false
	}
	a, b := claimed.beside(claimed.quantity, -1), given.beside(given.quantity, -1)
	sameLead, inQuote := a != nil && b != nil && a.stem == b.stem, c.isQuoted(given.first, given.last+1)
	switch {
	case claimed.isWhen():
		return claimed.wordAt(claimed.first-2) != "as" && (sameLead && inQuote || c.isRestated(i))
	case claimed.kind() == "":
		return sameLead && (inQuote || c.isRestated(i)) || inQuote && c.isRestated(i) && len(c.valuesOf(i)) == 1 && len(c.quantities) == 1
	case !c.isSentenceQuoted(i):
		return c.shared(i) == len(c.words) || sameLead
	case c.describesOtherThing(claimed, i):
		return false
	}
	return inQuote && claimed.unit == given.unit || c.shared(i) > 0 && inQuote || c.isRestated(i)
}

// describesOtherThing finds "a 44-tonne lorry" beside a sentence with no lorry.
func (c *comparison) describesOtherThing(claimed value, i int) bool {
	noun := claimed.last + 2
	return noun < len(c.tokens) && !strings.HasSuffix(claimed.wordAt(noun-1), "s") && isListed(claimed.wordAt(claimed.first-1), " a an ") &&
		(scanner{c.text, c.tokens}).isSpaced(noun-1) && !c.tokens[noun].common && !c.mentions(i, c.tokens[noun].word)
}

// isAccountedFor looks for any honest reason why the two values differ.
func (c *comparison) isAccountedFor(claimed, given value, i int) bool {
	sentence, stated := c.source.tokensOf(i), c.whole.values(c.whole.quantities)
	isNegation := func(t token) bool { return t.negation }
	return claimed.agreesWith(given) ||
		// The Finding has the page's value too, so its other one is of something else.
		slices.ContainsFunc(stated, func(v value) bool {
			return v.kind() == given.kind() && v.isWhen() == given.isWhen() && v.agreesWith(given)
		}) ||
		hasOwn(c.tokens, sentence, reasoningWords) || c.isCompared(claimed) ||
		slices.ContainsFunc(c.tokens, isNegation) && !slices.ContainsFunc(sentence, isNegation) ||
		isInRange(claimed, c.valuesOf(i)) || isInRange(given, stated) ||
		c.isComputed(claimed, i) || c.isGivenElsewhere(claimed, given, i)
}

// isGivenElsewhere reports whether the page has the claimed value in a place that
// fits the statement better, or as well.
func (c *comparison) isGivenElsewhere(claimed, rival value, i int) bool {
	lead := claimed.wordAt(claimed.first - 1)
	for k := range c.source.sentences {
		for _, given := range c.valuesOf(k) {
			if kind := given.kind(); kind != "" && claimed.kind() != "" && kind != claimed.kind() || !claimed.isRoundingOf(given) {
				continue
			}
			if c.isQuoted(given.first, given.last+1) || !c.isQuoted(rival.first, rival.last+1) && c.shared(k) >= c.shared(i) {
				return true
			}
			if k == i && (lead != rival.wordAt(rival.first-1) || lead == given.wordAt(given.first-1)) ||
				slices.ContainsFunc(c.words, func(w *word) bool { return c.mentions(k, w) && !c.mentions(i, w) }) {
				return true
			}
		}
	}
	return false
}

// isComputed tries one step of arithmetic on the numbers of the sentence, the quotes
// and the rest of the Finding.
func (c *comparison) isComputed(claimed value, i int) bool {
	var operands []float64
	for _, v := range c.source.values(c.source.quantities) {
		at := c.source.sentences[i]
		if !v.isDate() && (c.isQuoted(v.first, v.last+1) || at.firstToken <= v.first && v.first < at.endToken) {
			operands = append(operands, v.value)
		}
	}
	for _, v := range c.whole.quantities {
		if !v.isDate() && v.value != claimed.value {
			operands = append(operands, v.value)
		}
	}
	if claimed.unit == "percent" && slices.Contains(operands, 100-claimed.value) && !c.isRestated(i) {
		return true
	}
	return claimed.followsFrom(operands)
}

// followsFrom reports whether one step of arithmetic on two operands gives v.
func (v value) followsFrom(operands []float64) bool {
	const most = 24
	operands = slices.Compact(operands[:min(len(operands), most)])
	for k, a := range operands {
		for _, b := range slices.Concat(operands[:k], operands[k+1:]) {
			for _, result := range []float64{a + b, a - b, a * b, a / b, a * b / 100, 100 * a / b, 100 * (a - b) / b, 100 * (b - a) / b} {
				if !v.isDate() && math.Abs(result-v.value) <= min(v.step/2, math.Abs(result)/50) {
					return true
				}
			}
		}
	}
	return false
}

// isInRange reports whether v lies within a range such as "10 to 15" among values.
func isInRange(v value, values []value) bool {
	for k := 1; k < len(values); k++ {
		low, high := values[k-1], values[k]
		joined := high.first == low.last+1 && strings.ContainsAny(scanner{low.text, low.tokens}.gap(low.last), "-–") ||
			high.first == low.last+2 && isListed(low.wordAt(low.last+1), " to and ")
		// The end of one range is no point within another.
		isEnd := isListed(v.wordAt(v.first-1), " to and ") || v.first > 0 && v.tokens[v.first-1].digits
		if joined && !isEnd && !v.isDate() && low.value <= v.value && v.value <= high.value {
			return true
		}
	}
	return false
}

// otherDay says which month or day of the week a quoted sentence gives otherwise, or is "".
func (c *comparison) otherDay(i int) string {
	if !c.isSentenceQuoted(i) {
		return ""
	}
	for _, isName := range []func(token) bool{
		func(t token) bool { return t.month != 0 && t.lower != "may" || t.month != 0 && t.start > 0 },
		func(t token) bool { return isListed(t.lower, weekdays) },
	} {
		only := func(tokens []token) []token {
			return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return !isName(t) })
		}
		sentence := c.source.tokensOf(i)
		claimed, given := only(c.tokens), only(sentence)
		if len(claimed) == 1 && len(given) == 1 && claimed[0].lower[:3] != given[0].lower[:3] && !has(c.source.tokens, claimed[0].word) &&
			c.shared(i) >= max(1, len(c.words)-1) && !soundsNegative(c.tokens, sentence) && !soundsNegative(sentence, c.tokens) &&
			!hasOwn(c.tokens, sentence, limitingWords) && !hasOwn(sentence, c.tokens, limitingWords) && len(c.quantities) == 0 {
			return fmt.Sprintf("says %s, but its page says %s", c.text[claimed[0].start:claimed[0].end], c.source.text[given[0].start:given[0].end])
		}
	}
	return ""
}

// isCompared finds a number that the statement goes on to compare, as in "3 tonnes is
// under the limit".
func (c *comparison) isCompared(claimed value) bool {
	for k := claimed.last + 2; k < len(c.tokens); k++ {
		if isListed(c.tokens[k-1].lower, " is are well ") && isListed(c.tokens[k].lower, " under over above below within beyond more less fine ") {
			return true
		}
	}
	return false
}
