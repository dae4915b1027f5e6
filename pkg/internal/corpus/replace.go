package corpus

import (
	"errors"
	"io/fs"
	"path"

	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/table"
)

var errTableChanged = errors.New("another program keeps changing it")

// writeTable appends if it can, and otherwise replaces the file. It starts again
// if the file changes under it, since editors ignore locks.
func (w *Writer) writeTable(schema *table.Schema, m manifest) error {
	const attempts = 10
	edits, rows := m.Edits[schema.File], m.Appendices[schema.File]
	if len(edits) == 0 {
		return nil
	}
	if rows.Rows != "" {
		delete(w.tables, schema) // it lacks these edits
	}
	if rows.Rows != "" && !m.isReplay {
		err := w.appendRows(schema, rows)
		if err == nil {
			w.rows[schema].takeIn(rows.Rows)
		}
		if !errors.Is(err, errTableChanged) {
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

func (w *Writer) replaceTable(schema *table.Schema, edits []table.Edit, begun appendix) error {
	t, hasEdits, err := w.readTable(schema)
	if err == nil && begun.Rows != "" {
		if whole := begun.withoutTear(t.onDisk); whole != t.onDisk {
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
	return w.step(func() error {
		if old, err := w.root.Stat(schema.File); err == nil {
			_ = w.root.Chmod(staged, old.Mode().Perm()) // some file systems have no modes
		}
		// The sync can take long enough for a person to save.
		if now, _ := ReadFile(disk{w.root}, schema.File, maxFileBytes); now != read {
			return errTableChanged
		}
		return w.root.Rename(staged, schema.File)
	})
}
