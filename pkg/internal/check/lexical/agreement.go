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
	"acre": {"area", 4046.86, 0}, "hectare": {"area", 1e4, 0}, "square foot": {"area", 0.092903, 0}, "square metre": {"area", 1, 0},
	"square kilometre": {"area", 1e6, 0}, "square mile": {"area", 2589988, 0}, "lb": {"mass", 453592370, 0},
}

func sizeOf(unit string) measure {
	if rough, ok := roughMeasures[unit]; ok {
		return rough
	}
	return measures[unit]
}

// amountsIn returns what v comes to in another value's unit. There are two where the
// unit has two sizes.
func (v value) amountsIn(other value) []float64 {
	from, to := sizeOf(v.unit), sizeOf(other.unit)
	switch {
	case v.unit == "tonne" && other.unit == "tonne" && isListed(v.wordAt(v.last+1), " ton tons ") != isListed(other.wordAt(other.last+1), " ton tons "):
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
		if v.unit == given.unit && given.hedge == exact && (v.hedge == atLeast && amount < v.value || v.hedge == atMost && amount > v.value) {
			continue // a limit is rounded only to the safe side
		}
		gap, size := math.Abs(amount-v.value), math.Abs(amount)
		step := 2 * roundness(&quantity{value: v.value, step: v.step, hedge: about})
		if gap <= v.step/2*(1+1e-9) && gap <= widestHedge*size || gap <= widestRounding*size && (gap <= step/2 || v.unit != given.unit) ||
			gap <= widestHedge*size && (v.hedge == about || given.hedge == about && gap <= step) {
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
		return v.hedge != exact || given.hedge != exact
	}
	if v.hedge == given.hedge && v.hedge != about || v.namesLimit() || given.namesLimit() && v.hedge == exact {
		return false // both give the limit itself
	}
	isLess := given.amountsIn(v)[0] < v.value
	return isLess && (v.hedge == atMost || given.hedge == atLeast) || !isLess && (v.hedge == atLeast || given.hedge == atMost)
}

// namesLimit reports whether v is the very limit, as in "up to 12", and not just
// some number beyond it.
func (v value) namesLimit() bool {
	return v.hedge.isLimit() && isListed(v.wordAt(v.first-1), " to most of ") && !isListed(v.wordAt(v.first-2), " upwards upward excess ")
}
