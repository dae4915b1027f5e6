package corpus

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/table"
)

// growth is a batch's view of a large table that it has not parsed.
type growth struct {
	*rowLocator
	file openFile
	// added has the new rows under the file's head. It is nil if they cannot be
	// appended, and the table is edited whole.
	added *table.Table
}

// appendix is rows for the end of a table's file, which is Offset bytes long.
type appendix struct {
	Offset int64  `json:"offset"`
	Rows   string `json:"rows"`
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
	g := &growth{rowLocator: b.writer.rows[schema], file: file}
	if err := g.catchUp(b.writer.root, file); err != nil {
		return nil, err
	}
	if g.EndsFile && b.tables[schema] == nil {
		g.added = table.Parse(schema, string(g.Head))
	}
	b.growths[schema] = g
	return g, nil
}

// addRow is [Batch.Edit] for a key that the table's file does not have.
func (b *Batch) addRow(g *growth, edit table.Edit) (err error) {
	if g.added == nil {
		_, err = b.Edit(g.schema, edit)
	} else if _, err = g.added.Apply(edit); err == nil {
		b.edits[g.schema.File] = append(b.edits[g.schema.File], edit)
	}
	return err
}

// changeRow is [Batch.Edit] for a row of part, which is some rows of a table.
// It spares the file's rewriting if the row is like that already.
func (b *Batch) changeRow(part *table.Table, edit table.Edit) error {
	before := part.Text()
	if _, err := part.Apply(edit); err != nil || part.Text() == before {
		return err
	}
	_, err := b.Edit(part.Schema, edit)
	return err
}

func (b *Batch) appendices() map[string]appendix {
	appendices := map[string]appendix{}
	for schema, g := range b.growths {
		if g.added != nil && len(g.added.Rows) > 0 {
			appendices[schema.File] = appendix{g.covered.Length, g.added.Text()[len(g.Head):]}
		}
	}
	return appendices
}

// appendRows adds rows in place. It returns errTableChanged if a person has
// saved the file since it was read, or if it can only be replaced.
func (w *Writer) appendRows(schema *table.Schema, a appendix) error {
	return w.step(func() error {
		file, err := w.root.OpenFile(schema.File, os.O_RDWR|os.O_APPEND, 0)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return errTableChanged
		} else if err != nil {
			return err
		}
		return errors.Join(w.appendTo(file, schema, a), file.Close())
	})
}

func (w *Writer) appendTo(file *os.File, schema *table.Schema, a appendix) error {
	opened, err := file.Stat()
	if err != nil {
		return err
	}
	hasSize := func(size int64) bool {
		now, err := w.root.Lstat(schema.File)
		return err == nil && os.SameFile(opened, now) && now.Size() == size
	}
	if fits, err := w.rows[schema].fits(file); err != nil {
		return err
	} else if !fits || !hasSize(a.Offset) {
		return errTableChanged
	}
	if _, err := file.WriteString(a.Rows); err != nil {
		return errors.Join(err, file.Truncate(a.Offset))
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if !hasSize(a.Offset + int64(len(a.Rows))) {
		return errTableChanged
	}
	return nil
}

// withoutTear returns a table's text without the part of a row that a crash
// left at its end.
func (a appendix) withoutTear(text string) string {
	// A power cut can leave zeros in place of any of the new bytes.
	if zero := int64(strings.IndexByte(text, 0)); zero >= a.Offset && len(text)-int(a.Offset) <= len(a.Rows) {
		text = text[:zero]
	}
	trimmed := strings.TrimRight(text, "\r\n") // an editor may have ended the line since
	start := strings.LastIndexByte(trimmed, '\n') + 1
	for row := range strings.Lines(a.Rows) {
		if last := trimmed[start:]; last != "" && strings.HasPrefix(row, last) && text[start:] != row {
			return text[:start]
		}
	}
	return text
}
