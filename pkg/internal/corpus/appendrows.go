package corpus

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

// tableAppend holds rows to append to a table's file, which must be Offset bytes
// long.
type tableAppend struct {
	Offset int64  `json:"offset"`
	Rows   string `json:"rows"`
}

// appendRows adds rows in place. It returns errTableChanged if a person has
// saved the file since it was read, or if it can only be replaced.
func (w *Writer) appendRows(schema *table.Schema, a tableAppend) error {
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

func (w *Writer) appendTo(file *os.File, schema *table.Schema, a tableAppend) error {
	opened, err := file.Stat()
	if err != nil {
		return err
	}
	hasSize := func(size int64) bool {
		now, err := w.root.Lstat(schema.File)
		return err == nil && os.SameFile(opened, now) && now.Size() == size
	}
	if fits, _, err := w.rows[schema].compare(file); err != nil {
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

// trimTornRow returns a table's text without the part of a row that a crash
// left at its end.
func (a tableAppend) trimTornRow(text string) string {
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
