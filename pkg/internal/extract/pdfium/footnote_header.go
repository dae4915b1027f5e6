package pdfium

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const digits = "0123456789"

// markHeadersAndFooters marks the lines that pages repeat at their top or bottom, so
// that a paragraph can be followed past them. They stay in the text, on their page.
func markHeadersAndFooters(pages []*page) {
	type place struct {
		words    string
		baseline float64
	}
	repeats := map[place][]*line{}
	for _, p := range pages {
		for _, l := range outermostLines(p.lines) {
			at := place{strings.Trim(strings.Map(withoutDigit, l.String()), " ivx"), math.Round(l.baseline)}
			repeats[at] = append(repeats[at], l)
		}
	}
	// A header that names its chapter changes, but keeps the height of the others.
	heights := map[float64]bool{}
	for at, lines := range repeats {
		heights[at.baseline] = heights[at.baseline] || len(lines) > 1 || at.words == ""
	}
	for at, lines := range repeats {
		for _, l := range lines {
			l.headerOrFooter = heights[at.baseline]
		}
	}
}

// outermostLines returns the top and bottom lines, if they stand clear of the rest.
func outermostLines(lines []*line) []*line {
	sorted := slices.SortedFunc(slices.Values(lines), func(a, b *line) int { return int(a.baseline - b.baseline) })
	var outermost []*line
	for range 2 {
		inner := slices.IndexFunc(sorted, func(l *line) bool { return math.Abs(l.baseline-sorted[0].baseline) > 1 })
		if inner > 0 && math.Abs(sorted[inner].baseline-sorted[0].baseline) > 1.8*sorted[0].size {
			outermost = append(outermost, sorted[:inner]...)
		}
		slices.Reverse(sorted)
	}
	return outermost
}

func withoutDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

// markFootnotes pairs raised numbers with the later lines that open with them.
func markFootnotes(lines []*line) {
	type candidate struct {
		mark *span
		size float64
	}
	waiting := map[string]candidate{}
	for _, l := range lines {
		first := l.spans[0]
		rest := strings.TrimLeft(first.text, digits)
		number := strings.TrimSuffix(first.text, rest)
		if c, ok := waiting[number]; ok && (first.level == raised || l.size < 0.95*c.size) {
			delete(waiting, number)
			c.mark.level, l.spans[0].text = noteMark, strings.TrimPrefix(rest, ".")
			l.spans = slices.Insert(l.spans, 0, span{text: number, level: noteLabel})
		}
		for i := 1; i < len(l.spans); i++ {
			if s := &l.spans[i]; s.level == raised && strings.Trim(s.text, digits) == "" && !takesExponent(l.spans[i-1].text) {
				waiting[s.text] = candidate{s, l.size}
			}
		}
	}
}

// takesExponent reports whether text ends in a number or a unit. The quote
// check drops a footnote mark, so to mistake 10² for one would be the worse error.
func takesExponent(text string) bool {
	word := text[len(strings.TrimRightFunc(text, isAlphanumeric)):]
	if word != "" && strings.Trim(word, digits) == "" {
		isYear := len(word) == 4 && (strings.HasPrefix(word, "19") || strings.HasPrefix(word, "20"))
		return !isYear
	}
	return word != "" && utf8.RuneCountInString(word) <= 2
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
