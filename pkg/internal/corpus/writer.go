package corpus

import (
	"cmp"
	"errors"
	"io/fs"
	"os"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

// Writer adds to a corpus. Any number of processes may have one at once.
type Writer struct {
	root  *os.Root
	raw   *os.Root // open while the lock is held
	chain *chain
	rows  map[*table.Schema]*rowLocator
	// tables spares a parse of each file that nobody else has touched.
	tables map[*table.Schema]*tableFile
	// beforeStep lets a test stop a commit before each change to the disk.
	beforeStep func() error
}

// tableFile is a table, and its file's text when it was last read or written.
type tableFile struct {
	*table.Table
	onDisk string
}

// OpenWriter returns a Writer for the project at dir, and finishes any batch
// that a dead writer left.
func OpenWriter(dir string) (*Writer, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	w := &Writer{root: root, beforeStep: func() error { return nil }}
	w.reset()
	if _, err := root.Lstat(manifestPath); err == nil {
		if err := w.locked(w.recover); err != nil {
			return nil, errors.Join(err, root.Close())
		}
	}
	return w, nil
}

// Close releases the project.
func (w *Writer) Close() error {
	w.saveCache()
	return w.root.Close()
}

func (w *Writer) saveCache() {
	if w.chain.unsaved {
		saveLocator(w.root, project.Ledger, &w.chain.locator, w.chain.chainSummary)
	}
	for schema, rows := range w.rows {
		if rows.unsaved {
			saveLocator(w.root, schema.File, &rows.locator, rows.rowSummary)
		}
	}
}

// Update runs build under the lock, and makes what it built durable. If build
// fails, nothing is written.
func (w *Writer) Update(build func(*Batch) error) error {
	err := w.locked(func() error {
		if err := w.recover(); err != nil {
			return err
		}
		batch := newBatch(w)
		err := build(batch)
		if err = cmp.Or(batch.closeFiles(), err); err != nil {
			return err
		}
		return w.commit(batch)
	})
	if err != nil {
		w.reset()
	}
	return err
}

func (w *Writer) locked(write func() error) error {
	return withWriteLock(w.root, func() (err error) {
		if w.raw, err = w.root.OpenRoot(project.Raw); err != nil {
			return err
		}
		defer w.raw.Close()
		return write()
	})
}

// reset drops what is remembered of the disk, which may hold unwritten changes.
func (w *Writer) reset() {
	w.chain, w.tables = new(chain), map[*table.Schema]*tableFile{}
	w.rows = map[*table.Schema]*rowLocator{table.Evidence: {schema: table.Evidence}, table.Sources: {schema: table.Sources}}
}

// readTable returns a table as its file stands now, and whether that is as
// this writer last saw it. If so, the table keeps its unwritten edits.
func (w *Writer) readTable(schema *table.Schema) (t *tableFile, unchanged bool, err error) {
	text, err := ReadFile(disk{w.root}, schema.File, maxFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, false, err
	}
	if t = w.tables[schema]; t != nil && t.onDisk == text {
		return t, true, nil
	}
	w.tables[schema] = &tableFile{table.Parse(schema, text), text}
	return w.tables[schema], false, nil
}
