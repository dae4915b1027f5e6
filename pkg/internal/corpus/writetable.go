package corpus

import (
	"errors"
	"io/fs"
	"path"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
)

var errTableChanged = errors.New("another program keeps changing it")

// writeTable writes a batch's edits to one table, parsing the file only if it
// must. It starts again if the file changes meanwhile, since editors ignore locks.
func (w *Writer) writeTable(schema *table.Schema, m manifest) error {
	const attempts = 10
	edits, rows := m.Edits[schema.File], m.Appends[schema.File]
	if len(edits) == 0 {
		return nil
	}
	if g := m.deltas[schema]; g != nil && g.added != nil {
		delete(w.tables, schema) // it lacks these edits
		if err := w.applyDelta(g, rows); !errors.Is(err, errTableChanged) {
			return err
		}
	}
	for range attempts {
		if err := w.replaceTable(schema, edits, rows); !errors.Is(err, errTableChanged) {
			return err
		}
		delete(w.tables, schema)
	}
	return &fs.PathError{Op: "write", Path: schema.File, Err: errTableChanged}
}

// applyDelta splices in the changed rows, and appends the new ones.
func (w *Writer) applyDelta(g *tableDelta, rows tableAppend) (err error) {
	if splices := g.splices(); len(splices) > 0 {
		err = w.spliceRows(g.rowLocator, splices)
	}
	if err == nil && rows.Rows != "" {
		if err = w.appendRows(g.schema, rows); err == nil {
			g.advance(rows.Rows)
		}
	}
	return err
}

func (w *Writer) replaceTable(schema *table.Schema, edits []table.Edit, begun tableAppend) error {
	t, hasEdits, err := w.readTable(schema)
	if err == nil && begun.Rows != "" {
		if whole := begun.trimTornRow(t.onDisk); whole != t.onDisk {
			t.Table = table.Parse(schema, whole)
		}
	}
	for i := 0; err == nil && !hasEdits && i < len(edits); i++ {
		_, err = t.Apply(edits[i])
	}
	if err != nil {
		return err
	}
	read := t.onDisk
	t.onDisk = t.Text()
	staged := project.Pending + "/" + path.Base(schema.File)
	if err := w.writeSynced(staged, []byte(t.onDisk)); err != nil {
		return err
	}
	return w.install(staged, schema.File, func(name string) error {
		if now, _ := ReadFile(disk{w.root}, name, maxFileBytes); now != read {
			return errTableChanged
		}
		return nil
	})
}

// install puts a synced file in a table's place, if that is still as it was
// read: the sync can take long enough for a person to save.
func (w *Writer) install(staged, name string, stillAsRead func(name string) error) error {
	return w.step(func() error {
		if old, err := w.root.Stat(name); err == nil {
			_ = w.root.Chmod(staged, old.Mode().Perm()) // some file systems have no modes
		}
		return atomicfile.ReplaceIf(w.root, staged, name, stillAsRead)
	})
}
