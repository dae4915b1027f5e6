package lexical

import (
	"strings"
	"sync"
)

var speltValues = sync.OnceValue(func() map[string]float64 {
	const (
		ones = `one/first two/second/twice three/third four/fourth five/fifth six/sixth seven/seventh eight/eighth nine/ninth ten/tenth
			eleven/eleventh twelve/twelfth/dozen thirteen/thirteenth fourteen/fourteenth fifteen/fifteenth sixteen/sixteenth
			seventeen/seventeenth eighteen/eighteenth nineteen/nineteenth`
		tens = `twenty/twentieth thirty/thirtieth forty/fortieth fifty/fiftieth sixty/sixtieth seventy/seventieth eighty/eightieth ninety/ninetieth`
	)
	values := map[string]float64{"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
	for i, spellings := range strings.Fields(ones + " " + tens) {
		for spelling := range strings.SplitSeq(spellings, "/") {
			values[spelling] = float64(max(i+1, (i-17)*10))
		}
	}
	return values
})

// speltValue returns the number that a word names, or 0.
func speltValue(lower string) float64 { return speltValues()[lower] }

// scaleOf returns what a word multiplies by, or 0. "m" is a million only where
// letters count: in a sum of money, or as a capital that touches its number.
func scaleOf(lower string, letters bool) float64 {
	switch {
	case lower == "dozen":
		return 12
	case lower == "hundred":
		return 100
	case lower == "thousand", lower == "k":
		return 1e3
	case lower == "lakh":
		return 1e5
	case lower == "million", lower == "mn", lower == "mln", lower == "m" && letters:
		return 1e6
	case lower == "crore":
		return 1e7
	case lower == "billion", lower == "bn", lower == "b" && letters:
		return 1e9
	case lower == "trillion", lower == "tn":
		return 1e12
	}
	return 0
}

var units = sync.OnceValue(func() map[string]string {
	const spellings = `percent/pct nanosecond/ns microsecond/µs/μs millisecond/ms second/sec minute/min hour/hr/h day week month year/yr decade
		millimetre/millimeter/mm centimetre/centimeter/cm metre/meter kilometre/kilometer/km inch/inche foot/feet/ft mile
		milligram/mg microgram/mcg/µg/μg/ug nanogram/ng gram/g kilogram/kg/kilo tonne/ton/t lb ounce/oz millilitre/milliliter/ml litre/liter/l gallon acre hectare/ha
		bit character byte kilobyte/kb/kib megabyte/mb/mib gigabyte/gb/gib terabyte/tb/tib petabyte/pb/pib
		watt/w kilowatt/kw megawatt/mw gigawatt/gw kwh mwh gwh twh hertz/hz kilohertz/khz megahertz/mhz gigahertz/ghz
		kbps mbps gbps dollar/usd euro/eur sterling/gbp`
	units := map[string]string{}
	for group := range strings.FieldsSeq(spellings) {
		names := strings.Split(group, "/")
		for _, name := range names {
			units[name], units[name+"s"] = names[0], names[0]
		}
	}
	return units
})

// unitOf returns the unit that a word names, or "".
func unitOf(lower string) string { return units()[lower] }
