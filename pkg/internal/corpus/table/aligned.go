package table

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// IsAligned reports whether the file has its table as pandoc's own Markdown writes
// one, in columns of spaces. [Table.Lines] has it with bars, and so does the file
// after an edit.
func (t *Table) IsAligned() bool { return t.fileLines != nil }

// FileLine returns where a line of [Table.Lines] is in the file, counting from 1.
func (t *Table) FileLine(line int) int {
	if line < 1 || line > len(t.fileLines) {
		return line
	}
	return t.fileLines[line-1]
}

// FileLine returns the line of the file on which the row starts.
func (r *Row) FileLine() int { return r.table.FileLine(r.Line) }

// convertAligned rewrites the first simple or multiline table that has the schema's
// columns with bars, and reports whether there was one.
func (t *Table) convertAligned() bool {
	for rule := 1; rule < len(t.lines); rule++ {
		starts := columnStarts(t.lines[rule])
		if len(starts) < len(t.Columns) {
			continue
		}
		first := rule - 1
		for first > 0 && !isBlank(t.lines[first-1]) {
			first--
		}
		isMultiline := len(columnStarts(t.lines[first])) == 1
		headerStart := rule - 1
		if isMultiline {
			headerStart = first + 1
		} else {
			first = headerStart
		}
		if header := alignedCells(t.lines[headerStart:rule], starts); len(t.Schema.positions(header)) == len(t.Columns) {
			rows, end := alignedRows(t.lines, rule+1, isMultiline)
			t.replaceAligned(span{first, end}, header, rows, starts)
			return true
		}
	}
	return false
}

// span is a range of lines.
type span struct{ start, end int }

func (t *Table) replaceAligned(whole span, header []string, rows []span, starts []int) {
	newline := t.newline()
	lines := []string{formatRow(header) + newline, strings.TrimSuffix(markdown.TableSeparator(len(header)), "\n") + newline}
	numbers := []int{whole.start + 1, whole.start + 2}
	for _, row := range rows {
		lines, numbers = append(lines, formatRow(alignedCells(t.lines[row.start:row.end], starts))+newline), append(numbers, row.start+1)
	}
	for i := range t.lines {
		t.fileLines = append(t.fileLines, i+1)
	}
	t.lines, t.fileLines = slices.Replace(t.lines, whole.start, whole.end, lines...), slices.Replace(t.fileLines, whole.start, whole.end, numbers...)
}

// alignedRows returns the lines of each row, and the index after the table. A
// multiline table parts its rows with blank lines, and ends in a rule.
func alignedRows(lines []string, from int, isMultiline bool) (rows []span, end int) {
	for end = from; end < len(lines); end++ {
		switch line := lines[end]; {
		case len(columnStarts(line)) == 1 && strings.Count(line, "-") > 3:
			return rows, end + 1
		case isBlank(line) && isMultiline:
		case !strings.HasPrefix(line, " ") || isBlank(line) || IsRow(line):
			return rows, end
		case isMultiline && len(rows) > 0 && rows[len(rows)-1].end == end:
			rows[len(rows)-1].end++
		default:
			rows = append(rows, span{end, end + 1})
		}
	}
	return rows, end
}

func isBlank(line string) bool { return strings.Trim(line, whitespace) == "" }

// columnStarts returns where each run of dashes starts in a line of nothing else.
func columnStarts(line string) (starts []int) {
	if strings.Trim(line, "- \r\n") != "" {
		return nil
	}
	for i := range len(line) {
		if line[i] == '-' && (i == 0 || line[i-1] == ' ') {
			starts = append(starts, i)
		}
	}
	return starts
}

// alignedCells gives each word of the lines to the column in which it starts.
func alignedCells(lines []string, starts []int) []string {
	cells := make([]string, len(starts))
	for _, line := range lines {
		at := 0
		for word := range strings.SplitSeq(strings.TrimRight(line, "\r\n"), " ") {
			if word != "" {
				after, _ := slices.BinarySearch(starts, at+1)
				column := max(after-1, 0)
				cells[column] = strings.TrimLeft(cells[column]+" "+strings.ReplaceAll(word, `\|`, "|"), " ")
			}
			at += displayWidth(word) + 1
		}
	}
	return cells
}

func displayWidth(text string) (columns int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
			columns++
		}
	}
	return columns
}
