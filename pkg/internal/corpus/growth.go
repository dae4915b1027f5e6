package corpus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

// growth is a batch's view of a large table that it has not parsed.
type growth struct {
	*rowLocator
	file openFile
	// added has the new rows under the file's head. It is nil if they cannot be
	// appended, and the table is edited whole.
	added   *table.Table
	touched map[string]touchedRow // by key
}

// touchedRow is a row of the file, in a small table where it can be edited.
type touchedRow struct {
	place
	row *table.Row
	was string
}

func (b *Batch) growthOf(schema *table.Schema) (*growth, error) {
	if g := b.growths[schema]; g != nil {
		return g, nil
	}
	file, err := openOrEmpty(b.writer.root, schema.File)
	if err != nil {
		return nil, err
	}
	b.open = append(b.open, file)
	g := &growth{rowLocator: b.writer.rows[schema], file: file, touched: map[string]touchedRow{}}
	if err := g.catchUp(b.writer.root, file); err != nil {
		return nil, err
	}
	if g.EndsFile && b.tables[schema] == nil {
		g.added = table.Parse(schema, string(g.Head))
	}
	b.growths[schema] = g
	return g, nil
}

// newRows returns the table that takes a key which the file does not have.
func (b *Batch) newRows(g *growth) (*table.Table, error) {
	if g.added == nil {
		return b.Table(g.schema)
	}
	return g.added, nil
}

// partFor returns the part of SOURCES.md that has a URL's row, or would take it.
func (b *Batch) partFor(g *growth, url string) (*table.Table, error) {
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
func (g *growth) splices() (splices []splice) {
	for _, t := range g.touched {
		if line := t.row.Table().Lines()[t.row.Line-1]; line != t.was {
			splices = append(splices, splice{t.place, line})
		}
	}
	slices.SortFunc(splices, func(a, b splice) int { return cmp.Compare(a.offset, b.offset) })
	return splices
}

func (g *growth) appendix() appendix {
	a := appendix{g.covered.Length, g.added.Text()[len(g.Head):]}
	for _, s := range g.splices() {
		a.Offset += s.growth()
	}
	return a
}

func (b *Batch) appendices() map[string]appendix {
	appendices := map[string]appendix{}
	for schema, g := range b.growths {
		if g.added != nil && len(g.added.Rows) > 0 {
			appendices[schema.File] = g.appendix()
		}
	}
	return appendices
}
