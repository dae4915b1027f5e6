package lexical

import (
	"math"
	"strings"
)

// roughMeasures add to measures the units that convert only approximately.
var roughMeasures = map[string]measure{
	"month": {"time", 30.4375 * 864e5, 0}, "year": {"time", 365.25 * 864e5, 0}, "decade": {"time", 3652.5 * 864e5, 0},
	"inch": {"length", 25.4, 0}, "foot": {"length", 304.8, 0}, "mile": {"length", 1609344, 0},
	"ounce": {"mass", 28349523, 0}, "gallon": {"volume", 3785.41, 4546.09},
	"acre": {"area", 4046.86, 0}, "hectare": {"area", 1e4, 0},
}

func sizeOf(unit string) measure {
	if rough, ok := roughMeasures[unit]; ok {
		return rough
	}
	return measures[unit]
}

// bound is a value's hedge, with the further words that can make a number a limit.
func (v value) bound() hedge {
	switch before := v.wordAt(v.first - 1); {
	case isListed(before, " nearly almost "), strings.HasSuffix(v.text[:v.tokens[v.first].start], "~"):
		return about
	case isListed(before, " within below before "):
		return atMost
	case isListed(before, " above after beyond "), strings.HasPrefix(v.text[v.tokens[v.last].end:], "+"):
		return atLeast
	case before == "than" && v.hedge == exact && isListed(v.wordAt(v.first-2), " shorter lower smaller lighter cheaper "):
		return atMost
	case before == "than" && v.hedge == exact:
		return atLeast
	}
	return v.hedge
}

// amountsIn returns what v comes to in another value's unit. There are two where the
// unit has two sizes.
func (v value) amountsIn(other value) []float64 {
	from, to := sizeOf(v.unit), sizeOf(other.unit)
	switch {
	case v.unit == "tonne" && other.unit == "tonne" && strings.HasPrefix(v.wordAt(v.last+1), "tonn") != strings.HasPrefix(other.wordAt(other.last+1), "tonn"):
		const shortTons = 1.10231
		return []float64{v.value, v.value * shortTons, v.value / shortTons}
	case v.unit == other.unit || from.size == 0 || from.dimension != to.dimension:
		return []float64{v.value}
	}
	return []float64{v.value * from.size / to.size, v.value * max(from.binary, from.size) / max(to.binary, to.size)}
}

// isRoundingOf reports whether v is a given value as a careful writer may put it.
func (v value) isRoundingOf(given value) bool {
	const widestRounding, widestHedge = 0.05, 0.25
	switch {
	case v.decade:
		return given.gives(v.quantity)
	case v.isDate() || given.isDate():
		return given.gives(v.quantity) || v.gives(given.quantity) || v.year == 0 && given.isYear() || given.year == 0 && v.isYear()
	case v.label != "" || given.label != "":
		a, b := v.wordAt(v.first)+".", given.wordAt(given.first)+"."
		return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
	case v.isWhen():
		return v.value == given.value || given.decade && v.gives(given.quantity)
	case v.unit == given.unit && ungrouped(v.wordAt(v.first)) == ungrouped(given.wordAt(given.first)) && v.step != given.step && v.last == v.first && given.last == given.first:
		return true // 1.200 and 1,200
	}
	for _, amount := range given.amountsIn(v) {
		gap, size := math.Abs(amount-v.value), math.Abs(amount)
		step := 2 * roundness(&quantity{value: v.value, step: v.step, hedge: about})
		if gap <= v.step/2*(1+1e-9) && gap <= widestHedge*size || gap <= widestRounding*size && (gap <= step/2 || v.unit != given.unit) ||
			gap <= widestHedge*size && (v.bound() == about || given.bound() == about && gap <= step) {
			return true
		}
	}
	return false
}

// ungrouped drops a point or comma that three digits follow.
func ungrouped(digits string) string {
	if at := len(digits) - 4; at > 0 && (digits[at] == '.' || digits[at] == ',') {
		return digits[:at] + digits[at+1:]
	}
	return digits
}

// agreesWith reports whether v can be true if the given value is.
func (v value) agreesWith(given value) bool {
	if v.isRoundingOf(given) {
		return true
	}
	if v.isDate() || given.isDate() {
		return v.bound() != exact || given.bound() != exact
	}
	if v.bound() == given.bound() && v.bound() != about {
		return false // both give the limit itself
	}
	isLess := given.amountsIn(v)[0] < v.value
	return isLess && (v.bound() == atMost || given.bound() == atLeast) || !isLess && (v.bound() == atLeast || given.bound() == atMost)
}
