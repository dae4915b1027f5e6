package lexical

import (
	"cmp"
	"math"
	"slices"
)

// measure is a unit's size, in the smallest unit of its dimension.
type measure struct {
	dimension string
	size      float64
	// binary is the size where a kilobyte is 1,024 bytes.
	binary float64
}

var measures = map[string]measure{
	"bit": {"data", 1, 1}, "byte": {"data", 8, 8}, "kilobyte": {"data", 8e3, 8 << 10}, "megabyte": {"data", 8e6, 8 << 20},
	"gigabyte": {"data", 8e9, 8 << 30}, "terabyte": {"data", 8e12, 8 << 40}, "petabyte": {"data", 8e15, 8 << 50},
	"millisecond": {"time", 1, 0}, "second": {"time", 1e3, 0}, "minute": {"time", 6e4, 0}, "hour": {"time", 36e5, 0},
	"day": {"time", 864e5, 0}, "week": {"time", 7 * 864e5, 0},
	"month": {"calendar", 1, 0}, "year": {"calendar", 12, 0}, "decade": {"calendar", 120, 0},
	"millimetre": {"length", 1, 0}, "centimetre": {"length", 10, 0}, "metre": {"length", 1e3, 0}, "kilometre": {"length", 1e6, 0},
	"microgram": {"mass", 1, 0}, "milligram": {"mass", 1e3, 0}, "gram": {"mass", 1e6, 0}, "kilogram": {"mass", 1e9, 0}, "tonne": {"mass", 1e12, 0},
	"millilitre": {"volume", 1, 0}, "litre": {"volume", 1e3, 0},
	"nanosecond": {"time", 1e-6, 0}, "microsecond": {"time", 1e-3, 0}, "nanogram": {"mass", 1e-3, 0},
	"kwh": {"energy", 1, 0}, "mwh": {"energy", 1e3, 0}, "gwh": {"energy", 1e6, 0}, "twh": {"energy", 1e9, 0},
	"hertz": {"frequency", 1, 0}, "kilohertz": {"frequency", 1e3, 0}, "megahertz": {"frequency", 1e6, 0}, "gigahertz": {"frequency", 1e9, 0},
	"kbps": {"bandwidth", 1, 0}, "mbps": {"bandwidth", 1e3, 0}, "gbps": {"bandwidth", 1e6, 0},
	"watt": {"power", 1e-3, 0}, "kilowatt": {"power", 1, 0}, "megawatt": {"power", 1e3, 0}, "gigawatt": {"power", 1e6, 0},
}

func dimensionOf(unit string) string { return cmp.Or(measures[unit].dimension, unit) }

// equalsConverted reports whether two units give exactly the same amount, as
// two weeks and 14 days do.
func (q *quantity) equalsConverted(other *quantity) bool {
	a, b := measures[q.unit], measures[other.unit]
	equal := func(x, y float64) bool { return x != 0 && math.Abs(x-y) <= 1e-9*math.Abs(x) }
	return a.dimension == b.dimension && (equal(q.value*a.size, other.value*b.size) || equal(q.value*a.binary, other.value*b.binary))
}

// lacksUnit keeps a bare count from giving "32 GB", unless its sentence or heading
// has the unit. Prose does drop other units, as in "aged 32".
func (s *Source) lacksUnit(sentence int, given, claimed *quantity) bool {
	if given.unit != "" || dimensionOf(claimed.unit) != "data" {
		return false
	}
	names := func(i int) bool {
		return i >= 0 && slices.ContainsFunc(s.tokensOf(i), func(t token) bool { return unitOf(t.lower) == claimed.unit })
	}
	return !names(sentence) && !names(s.sentences[sentence].heading)
}

// InUnitsOf returns a claim with each amount spelt as some statements spell it,
// where they give exactly that amount in another unit. A model cannot convert, and
// finds that "five minutes" contradicts "300 seconds".
func (l *Lexicon) InUnitsOf(text string, source *Source, statements []int) string {
	var given []quantity
	for _, i := range statements {
		given = append(given, source.quantitiesOf(i)...)
	}
	tokens := l.tokenize(nil, text, 0, len(text))
	for _, q := range slices.Backward(appendQuantities(nil, text, tokens, 0)) {
		k := slices.IndexFunc(given, func(g quantity) bool { return g.equalsConverted(&q) })
		if k >= 0 && given[k].unit != q.unit {
			text = text[:tokens[q.first].start] + source.spelling(given[k].first, given[k].last+1) + text[tokens[q.last+1].end:]
		}
	}
	return text
}
