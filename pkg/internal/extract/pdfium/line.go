package pdfium

import (
	"math"
	"slices"
	"strings"
)

// level is where text stands against the baseline.
type level int

const (
	onLine level = iota
	raised
	lowered
	noteMark  // raised, and known to refer to a footnote
	noteLabel // the number that opens a footnote
)

// A span is text of one level and one link.
type span struct {
	text  string
	level level
	link  string
}

// A line is one line of print. Distances are in points.
type line struct {
	spans []span
	placement
	start, end     float64
	firstWord      float64 // its width
	tabular        bool    // whether it has a gap too wide for a space
	headerOrFooter bool    // whether it is repeated on other pages
}

func (l *line) String() string { return textOf(l.spans) }

func textOf(spans []span) string {
	var text strings.Builder
	for _, s := range spans {
		text.WriteString(s.text)
	}
	return text.String()
}

// groupLines cuts glyphs, in the order they were drawn, into lines.
func groupLines(glyphs []glyph) []*line {
	var lines []*line
	for len(glyphs) > 0 {
		n := lineLength(glyphs)
		lines = append(lines, newLine(glyphs[:n]))
		glyphs = glyphs[n:]
	}
	return lines
}

func lineLength(glyphs []glyph) int {
	base := glyphs[0]
	for i, g := range glyphs {
		size := max(base.size, g.size)
		turned := math.Abs(g.cos-base.cos)+math.Abs(g.sin-base.sin) > 0.2
		drop := math.Abs(g.baseline - base.baseline)
		returned := i > 0 && g.end < glyphs[i-1].start-size && drop > 0.1*size
		if turned || returned || drop > 0.7*size {
			return i
		}
		if levelOf(g, base) == onLine {
			base = g
		}
	}
	return len(glyphs)
}

// levelOf places g against base, the last glyph that stood on the line.
func levelOf(g, base glyph) level {
	rise, scale := (g.baseline-base.baseline)/base.size, g.size/base.size
	switch {
	case scale < 0.45 || scale > 1.02: // a drop capital, or a new size of type
		return onLine
	case rise > 0.3 || rise > 0.15 && scale < 0.9:
		return raised
	case rise < -0.08 && scale < 0.9:
		return lowered
	}
	return onLine
}

func newLine(glyphs []glyph) *line {
	l := &line{placement: typicalPlacement(glyphs), start: glyphs[0].start, end: glyphs[len(glyphs)-1].end}
	var text []rune
	var open span
	flush := func() {
		if open.text = string(text); open.text != "" {
			l.spans = append(l.spans, open)
		}
		text = text[:0]
	}
	for i, level := range levels(glyphs) {
		g, next := glyphs[i], span{level: level, link: glyphs[i].link}
		if i > 0 && l.spaceBetween(glyphs[i-1], g, level != onLine) {
			if next.link != open.link || next.level != open.level {
				flush()
				open = span{} // a space belongs to neither side
			}
			text = append(text, ' ')
		}
		if next.link != open.link || next.level != open.level {
			flush()
			open = next
		}
		text = append(text, g.char)
	}
	flush()
	return l
}

// spaceBetween reports whether two neighbours belong to different words, and
// notes what the gap says about the line.
func (l *line) spaceBetween(before, g glyph, script bool) bool {
	gap := max(g.start-before.end, before.start-g.end) / max(before.size, g.size)
	spaced := gap > 0.3 || g.spaced && (!script || gap > 0.15)
	if spaced && l.firstWord == 0 {
		l.firstWord = before.end - l.start
	}
	l.tabular = l.tabular || gap > 2.5
	return spaced
}

func levels(glyphs []glyph) []level {
	all := make([]level, len(glyphs))
	base := glyphs[0]
	// A line can open with raised text, which only what follows shows to be so.
	if n := slices.IndexFunc(glyphs, func(g glyph) bool { return g.size > 1.1*base.size }); n > 0 && levelOf(base, glyphs[n]) == raised {
		base = glyphs[n]
	}
	for i, g := range glyphs {
		all[i] = levelOf(g, base)
		// Far from its base, text at another height is another cell or column.
		if i > 0 && g.start-glyphs[i-1].end > base.size {
			all[i] = onLine
		}
		if all[i] == onLine {
			base = g
		}
	}
	return all
}

// typicalPlacement returns the placement of the glyph of median size.
func typicalPlacement(glyphs []glyph) placement {
	sizes := make([]float64, len(glyphs))
	for i, g := range glyphs {
		sizes[i] = g.size
	}
	size := median(sizes)
	return glyphs[max(0, slices.IndexFunc(glyphs, func(g glyph) bool { return g.size == size }))].placement
}

// median sorts values, and returns 0 if there are none.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
