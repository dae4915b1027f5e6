package table

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// Table is a file and the table in it.
type Table struct {
	*Schema
	Rows []*Row
	// HeaderLine is 0 when the file holds no such table. EndLine is the
	// table's last line. Both count from 1.
	HeaderLine, EndLine int
	// Width is the number of cells in the header.
	Width int

	lines     []string // with their endings
	fileLines []int    // of each of lines, if the table was aligned
	positions map[Column]int
	byKey     map[string]*Row
	highest   map[string]int
}

// Row is one line of a table.
type Row struct {
	Line int
	// Width is the number of cells that the line has, before any padding or joining.
	Width int

	table *Table
	cells []string
}

// Parse finds the table in a file's text, which may be empty.
func Parse(schema *Schema, text string) *Table {
	t := &Table{Schema: schema, lines: slices.Collect(strings.Lines(text)), highest: map[string]int{}}
	if t.findHeader(); t.HeaderLine == 0 && t.convertAligned() {
		t.findHeader()
	}
	rows := 0
	for t.HeaderLine > 0 && t.EndLine+rows < len(t.lines) && IsRow(t.lines[t.EndLine+rows]) {
		rows++
	}
	t.byKey = make(map[string]*Row, rows)
	for range rows {
		t.parseNextRow()
	}
	return t
}

func (t *Table) findHeader() {
	for i := 0; i+1 < len(t.lines) && t.HeaderLine == 0; i++ {
		if IsRow(t.lines[i]) && IsSeparator(t.lines[i+1]) {
			header := splitRow(t.lines[i])
			if t.positions = t.Schema.positions(header); t.positions != nil {
				t.HeaderLine, t.EndLine, t.Width = i+1, i+2, len(header)
			}
		}
	}
}

// Problem says why the file's rows cannot be read, or is nil. Without it they
// would be passed over in silence.
func (t *Table) Problem() *textfile.Problem {
	if t.HeaderLine > 0 {
		return nil
	}
	for i, line := range t.lines {
		if strings.Contains(line, "\x00") {
			return &textfile.Problem{Line: i + 1, Message: "not UTF-8 text"}
		}
		if strings.Contains(line, "\r|") {
			return &textfile.Problem{Line: i + 1, Message: "lines end in a lone CR, not in LF or CRLF"}
		}
		if IsRow(line) {
			header, _, _ := strings.Cut(t.Header(), "\n")
			return &textfile.Problem{Line: i + 1, Message: "no table has the header " + header + ", with a separator line under it"}
		}
	}
	return nil
}

// parseNextRow makes the line after the table's end its last row.
func (t *Table) parseNextRow() *Row {
	cells := splitRow(t.lines[t.EndLine])
	t.EndLine++
	row := &Row{Line: t.EndLine, Width: len(cells), table: t}
	if prose, ok := t.positions[t.Prose]; ok && len(cells) > t.Width {
		end := prose + len(cells) - t.Width + 1
		cells = slices.Replace(cells, prose, end, strings.TrimSpace(strings.Join(cells[prose:end], " | ")))
	}
	cells = append(cells, make([]string, max(0, t.Width-len(cells)))...)
	row.cells = cells
	if !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
		return row // a blank row says nothing
	}
	t.Rows = append(t.Rows, row)
	if key := strings.ToUpper(row.Key()); t.byKey[key] == nil {
		t.byKey[key] = row
	}
	if letters, number, ok := SplitID(row.Get(ID)); ok {
		t.highest[letters] = max(t.highest[letters], number)
	}
	return row
}

// Find returns the first row with an id (in SOURCES, a URL) in any letter
// case, or nil.
func (t *Table) Find(key string) *Row {
	if t.Columns[0] == URL {
		key = bareURL(key)
	}
	return t.byKey[strings.ToUpper(key)]
}

// ValidRows returns, in a new slice, the rows whose id fits the table.
func (t *Table) ValidRows() []*Row {
	return slices.DeleteFunc(slices.Clone(t.Rows), func(row *Row) bool { return !t.ValidID(row.ID()) })
}

// Highest returns the greatest number among the ids with these letters.
func (t *Table) Highest(letters string) int { return t.highest[letters] }

// Lines returns the lines of the file, each with its ending.
func (t *Table) Lines() []string { return t.lines }

// Text returns the file, with any edits.
func (t *Table) Text() string { return strings.Join(t.lines, "") }

// Key returns the cell that tells the row from the others.
func (r *Row) Key() string { return r.Get(r.table.Columns[0]) }

// ID returns the row's id in upper case.
func (r *Row) ID() string { return strings.ToUpper(r.Get(ID)) }

// File returns the path of the row's file.
func (r *Row) File() string { return r.table.File }

// Get returns a cell. Status and Type are in upper case, and URL and Raw are bare.
func (r *Row) Get(column Column) string {
	i, ok := r.table.positions[column]
	if !ok {
		return ""
	}
	switch column {
	case Status, Type:
		return strings.ToUpper(r.cells[i])
	case URL:
		return bareURL(r.cells[i])
	case Raw:
		return rawPath(r.cells[i])
	}
	return r.cells[i]
}

// Fields returns every cell by its [Column.Field].
func (r *Row) Fields() map[string]string {
	fields := map[string]string{}
	for _, column := range r.table.Columns {
		fields[column.Field()] = r.Get(column)
	}
	return fields
}

const whitespace = " \t\r\n\uFEFF\u00A0"

// IsRow reports whether a line is led by a bar.
func IsRow(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, whitespace), "|") }

// IsSeparator reports whether a line is the one under a table's header.
func IsSeparator(line string) bool {
	return strings.Trim(line, "|-:"+whitespace) == "" && strings.Contains(line, "-") && strings.Contains(line, "|")
}

func splitRow(line string) []string {
	line = strings.TrimPrefix(strings.Trim(line, whitespace), "|")
	if !strings.HasSuffix(line, `\|`) {
		line = strings.TrimSuffix(line, "|")
	}
	cells := make([]string, 0, strings.Count(line, "|")+1)
	for start, end := 0, 0; end <= len(line); end++ {
		if bar := strings.IndexByte(line[end:], '|'); bar >= 0 {
			end += bar
		} else {
			end = len(line)
		}
		if end == len(line) || !strings.HasSuffix(line[:end], `\`) {
			cells, start = append(cells, strings.ReplaceAll(strings.TrimSpace(line[start:end]), `\|`, "|")), end+1
		}
	}
	return cells
}

// formatRow returns a row's line, with bars escaped and no line ending.
func formatRow(cells []string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return strings.TrimSuffix(markdown.TableRow(escaped...), "\n")
}
