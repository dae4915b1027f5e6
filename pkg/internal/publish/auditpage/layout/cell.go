package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Cell is the text of a block, or of one cell of a table.
type Cell struct {
	runs []Run

	// These are set when a claim is first looked for.
	plain       string
	words       []word
	claims      []claimSpan // in order, none overlapping
	differences []span
}

// span is a range of bytes in a cell's text.
type span struct{ start, end int }

func (s span) has(offset int) bool { return s.start <= offset && offset < s.end }

// claimSpan is the place of a claim in a cell, and its number.
type claimSpan struct {
	span
	claim int
}

func (c *Cell) add(style Style, text string) {
	if text != "" {
		c.runs = append(c.runs, Run{Style: style, Text: text})
	}
}

func (c *Cell) endsInWord() bool {
	if len(c.runs) == 0 {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(c.runs[len(c.runs)-1].Text)
	return unicode.IsLetter(last) || unicode.IsNumber(last)
}

// String returns the text without its styles.
func (c *Cell) String() string {
	var text strings.Builder
	for _, run := range c.runs {
		text.WriteString(run.Text)
	}
	return text.String()
}

// Segment is the text of one claim, or that between two claims.
type Segment struct {
	// Claim is the number that it was placed with, or 0.
	Claim int
	Runs  []Run
}

// Segments returns the cell's text, divided where its claims start and end.
func (c *Cell) Segments() []Segment {
	claims := c.withCitations()
	cuts := c.boundaries(claims)
	var segments []Segment
	offset := 0
	for _, run := range c.runs {
		for rest := run.Text; rest != ""; rest, offset = rest[len(run.Text):], offset+len(run.Text) {
			run.Text = rest
			if next, _ := slices.BinarySearch(cuts, offset+1); next < len(cuts) {
				run.Text = rest[:min(len(rest), cuts[next]-offset)]
			}
			run.Differs = slices.ContainsFunc(c.differences, func(s span) bool { return s.has(offset) })
			segments = appendRun(segments, claimAt(claims, offset), run)
		}
	}
	return segments
}

// boundaries returns the sorted offsets at which a claim or a difference starts or ends.
func (c *Cell) boundaries(claims []claimSpan) []int {
	var cuts []int
	for _, s := range claims {
		cuts = append(cuts, s.start, s.end)
	}
	for _, s := range c.differences {
		cuts = append(cuts, s.start, s.end)
	}
	slices.Sort(cuts)
	return cuts
}

func claimAt(claims []claimSpan, offset int) int {
	if i := slices.IndexFunc(claims, func(c claimSpan) bool { return c.has(offset) }); i >= 0 {
		return claims[i].claim
	}
	return 0
}

func appendRun(segments []Segment, claim int, run Run) []Segment {
	if len(segments) == 0 || segments[len(segments)-1].Claim != claim {
		segments = append(segments, Segment{Claim: claim})
	}
	last := &segments[len(segments)-1]
	last.Runs = append(last.Runs, run)
	return segments
}
