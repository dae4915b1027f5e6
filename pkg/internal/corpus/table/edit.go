package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/stream"
)

// Cells is text by column.
type Cells map[Column]string

// Edit is a change to a file that can be stored, and applied twice to the same
// effect.
type Edit struct {
	// Cells must include the row's key. A row that is not there is added.
	Cells Cells `json:"cells,omitempty"`
	// New says that a row with the same key and other content is someone else's.
	New bool `json:"new,omitempty"`
	// Section, in place of Cells, is a heading whose opening text becomes Text.
	Section string `json:"section,omitempty"`
	Text    string `json:"text,omitempty"`
	// Candidate, in place of either, is a page to list.
	Candidate *stream.Candidate `json:"candidate,omitempty"`
}

// Apply makes an edit, and returns the row as written, if it was to a row.
func (t *Table) Apply(edit Edit) (*Row, error) {
	if problem := t.Problem(); problem != nil {
		return nil, failure.New("table-unreadable", "%s", problem.In(t.File)).WithRemedy("restore the header, and save the file as UTF-8")
	}
	if edit.Section != "" {
		*t = *Parse(t.Schema, t.withSection(edit.Section, edit.Text))
		return nil, nil
	}
	if edit.Candidate != nil {
		*t = *Parse(t.Schema, t.withCandidate(*edit.Candidate))
		return nil, nil
	}
	if t.HeaderLine == 0 {
		*t = *Parse(t.Schema, t.withAppended(t.Header()))
	}
	for _, column := range slices.Sorted(maps.Keys(edit.Cells)) {
		if _, ok := t.positions[column]; !ok {
			return nil, failure.New("table-columns", "%s:%d: %s", t.File, t.HeaderLine, cmp.Or(t.WhyBlank(column), "the table has no column "+string(column))).
				WithRemedy("%s", t.HeaderRemedy())
		}
	}
	key := Cell(edit.Cells[t.Columns[0]])
	row := t.Find(key)
	if row != nil && edit.New {
		// Either the edit was made before, or someone took the key meanwhile.
		same := slices.IndexFunc(t.Rows, func(r *Row) bool { return r.Key() == key && r.hasSameIdentity(edit.Cells) })
		if same >= 0 {
			return t.Rows[same], nil
		}
		row = nil
	}
	if row == nil {
		return t.addRow(edit.Cells), nil
	}
	t.setCells(row.cells, edit.Cells)
	old := t.lines[row.Line-1]
	t.lines[row.Line-1], row.Width = formatRow(row.cells)+old[len(strings.TrimRight(old, "\r\n")):], len(row.cells)
	return row, nil
}

// hasSameIdentity reports whether the row is the one that cells would add. It compares
// only the columns that a person would not edit afterwards.
func (r *Row) hasSameIdentity(cells Cells) bool {
	for _, column := range []Column{Raw, Unknown, Subtopic} {
		if r.Get(column) != Cell(cells[column]) {
			return false
		}
	}
	return true
}

func (t *Table) addRow(changes Cells) *Row {
	cells := make([]string, t.Width)
	t.setCells(cells, changes)
	if !strings.HasSuffix(t.lines[t.EndLine-1], "\n") {
		t.lines[t.EndLine-1] += t.newline()
	}
	t.lines = slices.Insert(t.lines, t.EndLine, formatRow(cells)+t.newline())
	return t.parseNextRow()
}

func (t *Table) setCells(cells []string, changes Cells) {
	for column, text := range changes {
		cells[t.positions[column]] = Cell(text)
	}
}

// newline is the file's own line ending.
func (t *Table) newline() string {
	if len(t.lines) > 0 && strings.HasSuffix(t.lines[0], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// withAppended returns the file with a block at its end, after a blank line.
func (t *Table) withAppended(block string) string {
	text, newline := t.Text(), t.newline()
	for strings.Trim(text, whitespace) != "" && !strings.HasSuffix(text, "\n"+newline) {
		text += newline
	}
	return text + strings.ReplaceAll(block, "\n", newline)
}

// Cell returns text as a cell will hold it: on one line, and trimmed.
func Cell(text string) string { return markdown.Cell(text) }

// Inert returns a page's text so that in a cell it stays text: it cannot be a
// marker, a link or markup.
func Inert(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '[':
			return '('
		case ']':
			return ')'
		}
		return r
	}, strings.ReplaceAll(Cell(text), "<", "&lt;"))
}
