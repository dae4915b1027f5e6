package corpus

import (
	"cmp"
	"errors"
	"path"

	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// LostRow is a row that the ledger accounts for and its table lacks.
type LostRow struct {
	Table *table.Schema
	Cells table.Cells
}

// LostRows returns the rows that can be written again, in the ledger's order:
// those of intact captures, for tables that can be read.
func (s *Snapshot) LostRows() []LostRow {
	f := rowFinder{Snapshot: s, hasRow: map[string]bool{}, isListed: map[string]bool{}, highest: s.highestID()}
	for file := range s.RowsByCapture() {
		f.hasRow[file] = true
	}
	for _, row := range s.Sources.Rows {
		f.isListed[urls.Key(row.Key())] = true
	}
	for _, entry := range s.Ledger.Entries {
		if entry.Op == ledger.Scrape && s.Index().Redaction(entry.Raw) == nil {
			f.visit(entry)
		}
	}
	return f.lost
}

type rowFinder struct {
	*Snapshot
	hasRow, isListed map[string]bool // by capture, and by page
	highest          int
	lost             []LostRow
}

func (f *rowFinder) visit(entry *ledger.Entry) {
	file, key := path.Clean(entry.Raw), urls.Key(entry.URL)
	needsRow := !f.hasRow[file] && (entry.ID == "" || f.Evidence.Find(entry.ID) == nil) && f.canWrite(f.Evidence)
	page := f.Index().At(key)
	needsListing := !f.isListed[key] && page != nil && page.Capture == entry && f.canWrite(f.Sources)
	if !needsRow && !needsListing {
		return
	}
	text, err := ReadFile(f.Tree, file, capture.MaxBytes)
	if err != nil || entry.BodySHA256 != "" && digest.Of(text) != entry.BodySHA256 {
		return
	}
	c := capture.Parse(text)
	day, kind := ledger.Day(cmp.Or(c.Retrieved, entry.At)), cmp.Or(entry.Type, string(stream.Primary))
	if needsRow {
		f.hasRow[file], f.lost = true, append(f.lost, LostRow{table.Evidence, table.Cells{
			table.ID: f.idOf(entry), table.Retrieved: day, table.Type: kind, table.URL: entry.URL,
			table.Finding: recoverFinding(c, entry.ExtractSHA256), table.Raw: file,
		}})
	}
	if needsListing {
		f.lost = append(f.lost, LostRow{table.Sources, table.Cells{table.URL: entry.URL, table.Type: kind, table.Title: table.Inert(c.Title), table.Retrieved: day}})
	}
}

// canWrite leaves alone a table that a blank line has split: its rows are not lost.
func (s *Snapshot) canWrite(t *table.Table) bool {
	return (s.Errors[t.File] == nil || s.Missing(t.File)) && t.Problem() == nil && len(t.StrayLines()) == 0
}

// idOf gives an old entry, which names no row, a new id.
func (f *rowFinder) idOf(entry *ledger.Entry) string {
	if entry.ID != "" {
		return entry.ID
	}
	f.highest++
	return table.FormatID(table.Evidence.Prefix, f.highest)
}

// highestID counts cited ids too, so that a citation never comes to mean another page.
func (s *Snapshot) highestID() int {
	highest := max(s.Evidence.Highest(table.Evidence.Prefix), s.Index().HighestID())
	for _, id := range table.Cited(s.Discovery.Text(), table.Evidence.Prefix) {
		_, number, _ := table.SplitID(id)
		highest = max(highest, number)
	}
	return highest
}

// RestoreRows writes the lost rows of the project at dir, and returns them. It
// refuses a ledger that does not verify.
func RestoreRows(dir string) (restored []LostRow, err error) {
	w, err := OpenWriter(dir)
	if err != nil {
		return nil, err
	}
	err = w.Update(func(b *Batch) error {
		if _, err := b.Index(); err != nil {
			return err
		}
		restored = Read(b.Tree()).LostRows()
		for _, row := range restored {
			if _, err := b.Edit(row.Table, table.Edit{Cells: row.Cells, New: true}); err != nil {
				return err
			}
		}
		return nil
	})
	return restored, errors.Join(err, w.root.Close())
}
