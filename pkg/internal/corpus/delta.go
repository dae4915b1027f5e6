package corpus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

// tableDelta holds a batch's changes to a large table, so that the table need not
// be parsed whole.
type tableDelta struct {
	*rowLocator
	file openFile
	// added has the new rows under the file's head. It is nil if they cannot be
	// appended, and the table is edited whole.
	added   *table.Table
	touched map[string]touchedRow // by key
}

// touchedRow is a row of the file, in a small table where it can be edited.
type touchedRow struct {
	lineRef
	row      *table.Row
	original string
}

// deltaFor returns the batch's changes to a table, and opens the table on first
// use.
func (b *Batch) deltaFor(schema *table.Schema) (*tableDelta, error) {
	if g := b.deltas[schema]; g != nil {
		return g, nil
	}
	file, err := openOrEmpty(b.writer.root, schema.File)
	if err != nil {
		return nil, err
	}
	b.open = append(b.open, file)
	g := &tableDelta{rowLocator: b.writer.rows[schema], file: file, touched: map[string]touchedRow{}}
	if err := g.catchUp(b.writer.root, file); err != nil {
		return nil, err
	}
	if g.EndsFile && b.tables[schema] == nil {
		g.added = table.Parse(schema, string(g.Head))
	}
	b.deltas[schema] = g
	return g, nil
}

// newRows returns the table that takes a key which the file does not have.
func (b *Batch) newRows(g *tableDelta) (*table.Table, error) {
	if g.added == nil {
		return b.Table(g.schema)
	}
	return g.added, nil
}

// partFor returns the part of SOURCES.md that has a URL's row, or would take it.
func (b *Batch) partFor(g *tableDelta, url string) (*table.Table, error) {
	key := strings.ToUpper(table.Cell(url))
	if seen, ok := g.touched[key]; ok && g.added != nil {
		return seen.row.Table(), nil
	}
	part, err := g.rows(g.file, key)
	if err != nil {
		return nil, err
	}
	row := part.Find(key)
	if row == nil || g.added == nil {
		return b.newRows(g)
	}
	const separator = 1
	g.touched[key] = touchedRow{g.find(key)[row.Line-part.HeaderLine-separator-1], row, part.Lines()[row.Line-1]}
	return part, nil
}

// splices returns the file's rows that the batch has changed, in order.
func (g *tableDelta) splices() (splices []splice) {
	for _, t := range g.touched {
		if line := t.row.Table().Lines()[t.row.Line-1]; line != t.original {
			splices = append(splices, splice{t.lineRef, line})
		}
	}
	slices.SortFunc(splices, func(a, b splice) int { return cmp.Compare(a.offset, b.offset) })
	return splices
}

// pendingAppend returns the new rows, and where they go once the changed rows are
// spliced in.
func (g *tableDelta) pendingAppend() tableAppend {
	a := tableAppend{g.covered.Length, g.added.Text()[len(g.Head):]}
	for _, s := range g.splices() {
		a.Offset += s.sizeChange()
	}
	return a
}

func (b *Batch) pendingAppends() map[string]tableAppend {
	appendices := map[string]tableAppend{}
	for schema, g := range b.deltas {
		if g.added != nil && len(g.added.Rows) > 0 {
			appendices[schema.File] = g.pendingAppend()
		}
	}
	return appendices
}
