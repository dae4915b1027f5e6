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

// stretch is a part of a text, in bytes.
type stretch struct{ start, end int }

// wrap breaks clean text into rows. A width of 0 breaks at line feeds only.
func wrap(text string, width int) []stretch {
	var rows []stretch
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		next := start + len(line) + 1
		for {
			length := rowLength(line, width)
			rows = append(rows, stretch{start, start + len(strings.TrimRight(line[:length], " "))})
			rest := strings.TrimLeft(line[length:], " ")
			if rest == "" {
				break
			}
			start, line = start+len(line)-len(rest), rest
		}
		start = next
	}
	return rows
}

// rowLength returns how many bytes of a line go on its first row.
func rowLength(line string, width int) int {
	if width == 0 {
		return len(line)
	}
	end, lastBreak := fitting(line, width)
	switch {
	case end == len(line):
		return end
	case lastBreak > 0:
		return lastBreak
	case end > 0:
		return end
	}
	_, size := utf8.DecodeRuneInString(line) // not even one cluster fits
	return size
}

// closers may not start a row of Chinese or Japanese.
const closers = "、。，．：；！？）」』】》"

// fitting returns how many bytes of a line fit, and the last good place up to
// there for a break: at a space, or beside a wide character.
func fitting(line string, width int) (end, lastBreak int) {
	used, inked, mayBreak := 0, false, false
	for clusters := graphemes.FromString(line); clusters.Next(); {
		cluster := clusters.Value()
		wide := clusterWidth(cluster)
		if inked && (mayBreak || wide > 1 || cluster == " ") && (wide < 2 || !strings.Contains(closers, cluster)) {
			lastBreak = end
		}
		if used += wide; used > width {
			break
		}
		end, inked, mayBreak = clusters.End(), inked || cluster != " ", wide > 1 || cluster == " "
	}
	return end, lastBreak
}
