package remove

import (
	"cmp"
	"slices"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// editTables takes the page out of the four tables, and reopens what rested on it.
func (p *page) editTables(b *corpus.Batch, result *Result) error {
	for _, t := range []*table.Table{p.Evidence, p.Sources, p.Discovery, p.Map} {
		for _, row := range t.Rows {
			cells := p.changesTo(row, result)
			// An edit goes to the first row with a key, so a twin is only named.
			if len(cells) == 0 || t.Find(row.Key()) != row {
				continue
			}
			if cells[table.Status] == table.Open {
				result.Reopened = append(result.Reopened, row.ID())
			}
			cells[t.Columns[0]] = row.Key()
			if _, err := b.Edit(t.Schema, table.Edit{Cells: cells}); err != nil {
				return err
			}
			if !slices.Contains(result.Scrubbed, t.File) {
				result.Scrubbed = append(result.Scrubbed, t.File)
			}
		}
	}
	return nil
}

func (p *page) changesTo(row *table.Row, result *Result) table.Cells {
	schema, cells := row.Table().Schema, table.Cells{}
	for _, column := range schema.Columns[1:] {
		cells[column] = quote.Replace(row.Get(column), redactionMark, func(q quote.Quote) bool {
			isOwn := p.isQuotedBy(row, q)
			if isOwn {
				p.phrases = append(p.phrases, q.Text) // the drafted documents repeat these cells
			}
			return isOwn
		})
	}
	switch {
	case slices.Contains(p.rows, row):
		cells[table.Finding], cells[table.Raw] = table.Inert("Redacted: "+result.Reason), cmp.Or(row.Get(table.Raw), p.entry.Raw)
	case schema == table.Sources && urls.Key(row.Key()) == urls.Key(p.entry.URL):
		cells[table.Title] = "" // a forced fetch fills it again
		if len(p.siblings) > 0 {
			kept, _ := p.ReadCapture(p.siblings[len(p.siblings)-1].Raw) // without it there is no title
			cells[table.Title] = table.Inert(kept.Title)
		}
	case schema == table.Discovery && row.Get(table.Status) == table.Closed && p.isCitedBy(row, result.ID):
		cells[table.Status] = table.Open
	}
	for column, text := range cells {
		if text == row.Get(column) {
			delete(cells, column)
		}
	}
	return cells
}

// isQuotedBy spares a quote that another evidence row has from its own capture.
func (p *page) isQuotedBy(row *table.Row, q quote.Quote) bool {
	if len(q.Fragments) == 0 || !p.text.Find(q).Found {
		return false
	}
	sources := []*table.Row{row}
	if row.Table() != p.Evidence {
		sources = nil
		for _, id := range table.Cited(row.Get(table.Citations), table.Evidence.Prefix) {
			sources = append(sources, p.Evidence.Find(id))
		}
	}
	return !slices.ContainsFunc(sources, func(source *table.Row) bool {
		if source == nil || slices.Contains(p.rows, source) {
			return false
		}
		c, _, intact := p.ReadVerified(p.FetchOf(source))
		return intact && quote.Prepare(c.Body).Find(q).Found
	})
}

func (p *page) isCitedBy(unknown *table.Row, id string) bool {
	return slices.ContainsFunc(table.Cited(unknown.Get(table.Citations), table.Evidence.Prefix), func(cited string) bool {
		return cited == id || slices.Contains(p.rows, p.Evidence.Find(cited))
	})
}
