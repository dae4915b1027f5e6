package terminal

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

const (
	// LabelWidth is the width of the column of labels, with the space after it.
	LabelWidth = 13
	// minColumnWidth is the least room that text needs beside its label.
	minColumnWidth = 32
	// foldedRows is how many rows a folded entry keeps.
	foldedRows = 5
)

// Entry is a label and its text. Text without a label takes the whole width.
type Entry struct {
	Label Span
	Text  Text
	// Apart puts an empty row above it.
	Apart bool
	// Whole keeps it from being folded.
	Whole bool
}

// Row is one row of an entry.
type Row struct {
	// Offset is where the row starts in the entry's clean text. It is negative
	// for a row above that text.
	Offset int
	// Margin is the label or the space under it.
	Margin, Text Text
}

// GapOffset is the offset of the empty row above an entry that stands apart.
const GapOffset = math.MinInt

// Layout says how entries become rows.
type Layout struct {
	// Width is in columns. With 0, nothing is wrapped.
	Width int
	Fold  bool
	// Search is highlighted, and never folded away. Case is ignored.
	Search string
}

// Rows lays an entry out. It returns one row at least.
func (l Layout) Rows(e Entry) []Row {
	text := e.Text.Clean()
	whole := text.String()
	found := l.matches(whole)
	text = text.Mark(Found, found)

	var rows []Row
	if e.Apart {
		rows = append(rows, Row{Offset: GapOffset})
	}
	label, indent := Styled(e.Label.Style, e.Label.Text).Clean(), 0
	switch wide := Width(label.String()); {
	case wide == 0:
	case wide < LabelWidth && (l.Width == 0 || l.Width >= LabelWidth+minColumnWidth):
		label, indent = label.Add(Plain, strings.Repeat(" ", LabelWidth-wide)), LabelWidth
	default:
		parts := split(label, wrap(label.String(), l.Width))
		for i, part := range parts {
			rows = append(rows, Row{Offset: i - len(parts), Margin: part.Text})
		}
		label, indent = nil, l.stackedIndent()
	}

	width := max(l.Width-indent, 0)
	ranges := wrap(whole, width)
	if hidden := len(ranges) - foldedRows; l.Fold && hidden > 0 && !e.Whole && found == nil {
		text = text.upTo(ranges[foldedRows-1].end).Line(Faint, "… "+plain.Count(hidden, "more line"))
		ranges = wrap(text.String(), width)
	}
	margin := Styled(Plain, strings.Repeat(" ", indent))
	for i, row := range split(text, ranges) {
		if row.Margin = margin; i == 0 && len(label) > 0 {
			row.Margin = label
		}
		rows = append(rows, row)
	}
	return rows
}

func (l Layout) stackedIndent() int {
	const indent, narrowest = 2, 16
	if l.Width > 0 && l.Width < narrowest {
		return 0
	}
	return indent
}

// split returns each range of the text as a row.
func split(text Text, ranges []byteRange) []Row {
	rows, offset := make([]Row, len(ranges)), 0
	for i, s := range ranges {
		for len(text) > 0 && offset+len(text[0].Text) <= s.start {
			text, offset = text[1:], offset+len(text[0].Text)
		}
		rows[i].Offset = s.start
		for j, at := 0, offset; j < len(text) && at < s.end; j, at = j+1, at+len(text[j].Text) {
			span := text[j]
			rows[i].Text = rows[i].Text.Add(span.Style, span.Text[max(s.start-at, 0):min(s.end-at, len(span.Text))])
		}
	}
	return rows
}

func (l Layout) matches(text string) [][]int {
	if l.Search == "" || !strings.Contains(strings.ToLower(text), strings.ToLower(l.Search)) {
		return nil
	}
	// Lower case can change a letter's length, so the offsets must come from the text itself.
	pattern, err := regexp.Compile("(?i)" + regexp.QuoteMeta(l.Search))
	if err != nil {
		return nil
	}
	return pattern.FindAllStringIndex(text, -1)
}

// Stops returns the offsets at which a search matches the entry or, without a
// search, at which its quotes start.
func (l Layout) Stops(e Entry) []int {
	var stops []int
	text := e.Text.Clean()
	if l.Search != "" {
		if l.matches(e.Label.Text) != nil {
			stops = append(stops, 0)
		}
		for _, match := range l.matches(text.String()) {
			stops = append(stops, match[0])
		}
		return slices.Compact(stops)
	}
	offset := 0
	for i, span := range text {
		if span.Style == Quoted && (i == 0 || text[i-1].Style != Quoted) {
			stops = append(stops, offset)
		}
		offset += len(span.Text)
	}
	return stops
}
