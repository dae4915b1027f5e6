package terminal

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/clipperhouse/uax29/v2/graphemes"
)

// Width returns how many columns clean text may take.
func Width(text string) (width int) {
	for clusters := graphemes.FromString(text); clusters.Next(); {
		width += clusterWidth(clusters.Value())
	}
	return width
}

// clusterWidth takes the larger measure, since terminals disagree about emoji.
func clusterWidth(cluster string) int {
	if len(cluster) == 1 {
		return 1
	}
	return max(ansi.StringWidth(cluster), ansi.StringWidthWc(cluster))
}

// byteRange is a part of a text, in bytes.
type byteRange struct{ start, end int }

// breakRule says where a line may be broken.
type breakRule int

const (
	// atSpaces keeps a long word, such as a URL, whole so that it can be copied.
	atSpaces breakRule = iota
	// anywhere also breaks beside a wide character, or inside a word that does not
	// fit. A full-screen view needs that, since it cannot let a row overflow.
	anywhere
)

// Wrap breaks a line at spaces to fit width columns. A longer word stays whole.
func Wrap(line string, width int) []string {
	var lines []string
	for _, row := range wrapLine(line, width, atSpaces) {
		lines = append(lines, line[row.start:row.end])
	}
	return lines
}

// wrap breaks clean text into rows that fit. A width of 0 breaks at line feeds only.
func wrap(text string, width int) []byteRange {
	var rows []byteRange
	offset := 0
	for line := range strings.SplitSeq(text, "\n") {
		for _, row := range wrapLine(line, width, anywhere) {
			rows = append(rows, byteRange{offset + row.start, offset + row.end})
		}
		offset += len(line) + 1
	}
	return rows
}

// wrapLine breaks one line into at least one row, and drops the spaces at each break.
func wrapLine(line string, width int, rule breakRule) []byteRange {
	var rows []byteRange
	for rest := line; ; {
		start, length := len(line)-len(rest), rowLength(rest, width, rule)
		rows = append(rows, byteRange{start, start + len(strings.TrimRight(rest[:length], " "))})
		if rest = strings.TrimLeft(rest[length:], " "); rest == "" {
			return rows
		}
	}
}

// rowLength returns how many bytes of a line go on its first row.
func rowLength(line string, width int, rule breakRule) int {
	if width == 0 {
		return len(line)
	}
	end, lastBreak := fitWidth(line, width, rule)
	switch {
	case end == len(line):
		return end
	case lastBreak > 0:
		return lastBreak
	case rule == atSpaces: // the first word overflows
		unindented := strings.TrimLeft(line, " ")
		word, _, _ := strings.Cut(unindented, " ")
		return len(line) - len(unindented) + len(word)
	case end > 0:
		return end
	}
	_, size := utf8.DecodeRuneInString(line) // not even one cluster fits
	return size
}

// closingPunctuation may not start a row of Chinese or Japanese.
const closingPunctuation = "、。，．：；！？）」』】》"

// fitWidth returns how many bytes of a line fit, and the last place up to there at
// which the rule allows a break between words.
func fitWidth(line string, width int, rule breakRule) (end, lastBreak int) {
	used, pastIndent, afterBreakable := 0, false, false
	for clusters := graphemes.FromString(line); clusters.Next(); {
		cluster := clusters.Value()
		columns := clusterWidth(cluster)
		breakable := cluster == " " || columns > 1 && rule == anywhere
		if pastIndent && (afterBreakable || breakable) && (columns < 2 || !strings.Contains(closingPunctuation, cluster)) {
			lastBreak = end
		}
		if used += columns; used > width {
			break
		}
		end, pastIndent, afterBreakable = clusters.End(), pastIndent || cluster != " ", breakable
	}
	return end, lastBreak
}
