package corpus

import (
	"bufio"
	"errors"
	"io"
	"path"
	"sort"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// splice is a new line in place of one in a file.
type splice struct {
	lineRef
	line string
}

func (s splice) sizeChange() int64 { return int64(len(s.line)) - int64(s.length) }

// spliceRows replaces a table's file with a copy in which some lines differ,
// without parsing it. The splices are in the file's order.
func (w *Writer) spliceRows(r *rowLocator, splices []splice) error {
	staged := project.Pending + "/" + path.Base(r.schema.File)
	var written Checksum
	err := w.step(func() error {
		out, err := w.root.Create(staged)
		if err != nil {
			return err
		}
		err = w.readIfUnchanged(r, r.schema.File, func(in io.ReaderAt) error {
			return errors.Join(copySpliced(io.MultiWriter(out, &written), in, r.covered.Length, splices), out.Sync())
		})
		return errors.Join(err, out.Close())
	})
	if err == nil {
		err = w.install(staged, r.schema.File, func(name string) error {
			return w.readIfUnchanged(r, name, func(io.ReaderAt) error { return nil })
		})
	}
	if err == nil {
		r.shift(splices)
		r.covered, r.unsaved = written, true
	}
	return err
}

// readIfUnchanged runs read on a table's file. It returns errTableChanged if the
// file then differs from what the locator indexed.
func (w *Writer) readIfUnchanged(r *rowLocator, name string, read func(io.ReaderAt) error) error {
	file, err := openOrEmpty(w.root, name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := read(file); err != nil {
		return err
	}
	fits, grew, err := r.compare(file)
	if err == nil && (!fits || grew) {
		return errTableChanged
	}
	return err
}

func copySpliced(to io.Writer, from io.ReaderAt, length int64, splices []splice) error {
	out, copied := bufio.NewWriterSize(to, 128<<10), int64(0)
	for _, s := range append(splices, splice{lineRef: lineRef{offset: length}}) {
		if _, err := io.Copy(out, io.NewSectionReader(from, copied, s.offset-copied)); err != nil {
			return err
		}
		_, _ = out.WriteString(s.line) // Flush returns the error
		copied = s.offset + int64(s.length)
	}
	return out.Flush()
}

// shift updates the line offsets after some splices.
func (l *locator) shift(splices []splice) {
	grown := make([]int64, len(splices)+1)
	for i, s := range splices {
		grown[i+1] = grown[i] + s.sizeChange()
	}
	for i, p := range l.refs {
		before := sort.Search(len(splices), func(i int) bool { return splices[i].offset >= p.offset })
		if before < len(splices) && splices[before].offset == p.offset {
			l.refs[i].length = uint32(len(splices[before].line))
		}
		l.refs[i].offset += grown[before]
	}
}
