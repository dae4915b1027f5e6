package lexical

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// quantity is a number or a date, by value.
type quantity struct {
	first, last int // its tokens

	// A number has a value, or a label such as "3.1.4" where it has none.
	value float64
	label string
	// step is the place of its last significant digit: 100000 for 4.2 million.
	step float64
	unit string
	// spelt is a number in words, which prose uses loosely: "one of the first".
	spelt bool
	// decade is a year that stands for ten, as in "the 1980s".
	decade bool
	// grouped digits, as in 1,600, are no year.
	grouped bool
	// hedge says whether the number is a limit or an estimate.
	hedge hedge

	// A date has a month, and a day or a year or both.
	date
	// swapped is the other reading of a date such as 03/04/2021.
	swapped date
}

type hedge int

const (
	exact hedge = iota
	about
	atLeast
	atMost
)

func (q *quantity) isDate() bool { return q.month != 0 }

func (q *quantity) isYear() bool {
	return !q.isDate() && !q.grouped && q.unit == "" && q.step == 1 && q.value == math.Trunc(q.value) && 1000 <= q.value && q.value <= 2200
}

// scanner reads the quantities of one sentence.
type scanner struct {
	text   string
	tokens []token
}

// appendQuantities appends those among tokens[first:].
func appendQuantities(found []quantity, text string, tokens []token, first int) []quantity {
	s := scanner{text, tokens}
	for i := first; i < len(tokens); i++ {
		if !tokens[i].isQuantity {
			continue
		}
		q, ok := s.dateAt(i)
		if !ok {
			q, ok = s.numberAt(i)
		}
		if ok {
			q.first, q.hedge, i = i, s.hedgeOf(i, q.last, first), q.last
			found = append(found, s.completeYear(q, found))
		}
	}
	return found
}

// lower returns a token's spelling, or "" past the end.
func (s scanner) lower(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].lower
}

// gap returns what stands between a token and the next, or "." at the end.
func (s scanner) gap(i int) string {
	if i+1 >= len(s.tokens) || s.tokens[i].end > s.tokens[i+1].start {
		return "."
	}
	return s.text[s.tokens[i].end:s.tokens[i+1].start]
}

func (s scanner) isSpaced(i int) bool {
	return slices.Contains([]string{" ", "\u00A0", "\u202F", "\u2009"}, s.gap(i))
}

func (s scanner) numberAt(i int) (q quantity, ok bool) {
	if s.tokens[i].digits {
		q = s.digitsAt(i)
	} else if q, ok = s.speltAt(i); !ok {
		return q, false
	}
	for q.label == "" && (s.isSpaced(q.last) || s.gap(q.last) == "" || s.gap(q.last) == "-") {
		scale := scaleOf(s.lower(q.last+1), s.gap(q.last) == "" && (s.currencyBefore(i) != "" || s.tokens[q.last+1].capital))
		if scale == 0 {
			break
		}
		q.value, q.step, q.last = q.value*scale, q.step*scale, q.last+1
	}
	q.unit = cmp.Or(s.currencyBefore(i), s.unitAfter(q.last))
	if s.tokens[i].vocabulary != nil {
		q.unit = s.foreignUnit(i, q)
	}
	q.decade = q.isYear() && math.Mod(q.value, 10) == 0 && s.gap(q.last) == "" && s.lower(q.last+1) == "s"
	return q, true
}

func (s scanner) digitsAt(i int) quantity {
	q, digits := quantity{last: i, step: 1}, s.lower(i)
	for len(s.lower(i)) <= 3 && !strings.ContainsAny(digits, ".,") && s.isGroupAfter(q.last) { // 4 200 000
		q.last++
		digits += s.lower(q.last)
	}
	whole, fraction, ok := splitDigits(digits)
	if !ok {
		q.label = digits
		return q
	}
	q.value, _ = strconv.ParseFloat(whole+"."+fraction, 64) // too many digits give infinity, which matches nothing
	q.step, q.grouped = math.Pow10(-len(fraction)), q.last > i || fraction == "" && whole != digits
	if step := s.tokens[i].step; step != 0 {
		q.step = step
	}
	before := strings.TrimRight(s.text[max(0, s.tokens[i].start-8):s.tokens[i].start], "$€£")
	if sign := strings.TrimRight(before, "-−"); len(sign) < len(before) && (sign == "" && i == 0 || strings.HasSuffix(sign, " ") || strings.HasSuffix(sign, "(")) {
		q.value = -q.value
	}
	return s.withExponent(q)
}

func (s scanner) isGroupAfter(i int) bool {
	next := s.lower(i + 1)
	group := next[:len(next)-len(strings.TrimLeft(next, "0123456789"))]
	return len(group) == 3 && (s.isSpaced(i) || s.gap(i) == "'" || s.gap(i) == "’")
}

// splitDigits reads 1,234.5 and 1.234,5 alike. A lone point is a decimal one,
// and so is a lone comma that three digits do not follow.
func splitDigits(digits string) (whole, fraction string, ok bool) {
	last := strings.LastIndexAny(digits, ".,")
	if last < 0 {
		return digits, "", true
	}
	whole, mark := digits, digits[last:last+1]
	if strings.Count(digits, mark) == 1 && (mark == "." || len(digits)-last != 4 || strings.Contains(digits, ".")) {
		whole, fraction = digits[:last], digits[last+1:]
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ',' })
	if len(groups) > 1 && (len(groups[len(groups)-1]) != 3 || slices.ContainsFunc(groups[1:], func(g string) bool { return len(g) < 2 || len(g) > 3 })) {
		return "", "", false
	}
	return strings.Join(groups, ""), fraction, true
}

func (s scanner) speltAt(i int) (quantity, bool) {
	value := speltValue(s.lower(i))
	if value == 0 {
		return quantity{}, false
	}
	q := quantity{last: i, value: value, step: 1, spelt: true}
	if ones := speltValue(s.lower(i + 1)); value >= 20 && 0 < ones && ones < 10 && (s.isSpaced(i) || s.gap(i) == "-") {
		q.value, q.last = value+ones, i+1
	}
	return q, true
}

// currencyBefore returns the unit that a sign before a number names, or "".
func (s scanner) currencyBefore(i int) string {
	switch sign, _ := utf8.DecodeLastRuneInString(s.text[:s.tokens[i].start]); sign {
	case '$':
		return "dollar"
	case '€':
		return "euro"
	case '£':
		return "sterling"
	}
	return ""
}

func (s scanner) unitAfter(i int) string {
	rest := strings.TrimLeft(s.text[s.tokens[i].end:], " \u00A0\u202F")
	switch {
	case strings.HasPrefix(rest, "%"), s.lower(i+1) == "per" && s.lower(i+2) == "cent":
		return "percent"
	case strings.HasPrefix(rest, "°"):
		return "°" + s.lower(i + 1)[:min(1, len(s.lower(i+1)))]
	case isListed(s.lower(i+1), " square sq ") && unitOf(s.lower(i+2)) != "":
		return "square " + unitOf(s.lower(i+2))
	case s.isSpaced(i) || s.gap(i) == "" || s.gap(i) == "-":
		return unitOf(s.lower(i + 1))
	}
	return ""
}

// completeYear reads the end of 1889-96 as 1896.
func (s scanner) completeYear(q quantity, earlier []quantity) quantity {
	if len(earlier) == 0 || len(s.lower(q.first)) != 2 || q.isDate() {
		return q
	}
	if from := earlier[len(earlier)-1]; from.isYear() && from.last == q.first-1 && slices.Contains([]string{"-", "–", "/"}, s.gap(from.last)) {
		if q.value += from.value - math.Mod(from.value, 100); q.value < from.value {
			q.value += 100
		}
	}
	return q
}

// givesNumber reports whether a source's quantity gives the number that a claim
// states. A claim may round, but only as far as it says that it does.
func (q *quantity) givesNumber(claimed *quantity) bool {
	const widestHedge = 0.15
	switch gap := q.value - claimed.value; {
	case claimed.decade:
		return q.isYear() && 0 <= gap && gap < 10 || q.year/10*10 == int(claimed.value)
	case q.isDate():
		return claimed.label == "" && (claimed.isYear() && float64(q.year) == claimed.value)
	case claimed.label != "" || q.label != "":
		return claimed.label == q.label
	case claimed.unit != "" && q.unit != "" && claimed.unit != q.unit:
		return q.equalsConverted(claimed)
	case math.Abs(gap) <= 1e-9*math.Abs(claimed.value):
		return true
	case claimed.step >= 1000 && q.step < claimed.step && math.Abs(gap) <= claimed.step/2: // 4.2 million for 4,213,000
		return true
	case claimed.isYear() || claimed.hedge == exact || claimed.hedge == atLeast && gap < 0 || claimed.hedge == atMost && gap > 0:
		return false
	default:
		return q.hedge == exact && math.Abs(gap) <= min(roundness(claimed), widestHedge*math.Abs(claimed.value))
	}
}

// roundness is how far a hedged number may be from what it stands for: "about
// 200" covers more than "about 210".
func roundness(q *quantity) float64 {
	step := q.step
	for q.value != 0 && math.Mod(math.Round(q.value/q.step), 10*step/q.step) == 0 {
		step *= 10
	}
	if q.hedge == about {
		return step / 2
	}
	return step
}
