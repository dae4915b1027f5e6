package table

import (
	"slices"
	"strings"
)

// Names returns the header's cells. The schema's columns have its spelling.
func (t *Table) Names() []Column {
	if t.HeaderLine == 0 {
		return nil
	}
	var names []Column
	for _, cell := range splitRow(t.lines[t.HeaderLine-1]) {
		for slices.Contains(names, Column(cell)) {
			cell += " " // tells repeated names apart, and is trimmed on reading
		}
		names = append(names, Column(cell))
	}
	for column, i := range t.positions {
		names[i] = column
	}
	return names
}

// Cells returns every cell as it is written, the user's own columns included.
func (r *Row) Cells() Cells {
	cells := Cells{}
	for i, name := range r.table.Names() {
		cells[name] = r.cells[i]
	}
	return cells
}

// Line returns the cells as a row under a header, without a line ending.
func (c Cells) Line(names []Column) string {
	cells := make([]string, len(names))
	for i, name := range names {
		cells[i] = c[name]
	}
	return formatRow(cells)
}

// Around returns the text above the table and below it.
func (t *Table) Around() (above, below string) {
	if t.HeaderLine == 0 {
		return t.Text(), ""
	}
	return strings.Join(t.lines[:t.HeaderLine-1], ""), strings.Join(t.lines[t.EndLine:], "")
}
