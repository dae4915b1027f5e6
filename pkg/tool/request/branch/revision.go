package branch

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/git"
)

// Revision is the research at one commit, as a [corpus.Tree].
type Revision struct {
	Commit string

	files map[string]file
	blobs *git.Blobs
}

type file struct {
	git.Entry
	size int64
}

// At returns the research of a commit. The caller closes it.
func (b *Branch) At(ctx context.Context, commit string) (*Revision, error) {
	lines, err := b.Paths(ctx, "ls-tree", "-r", "-l", "-z", commit, "--", ":(literal)"+path.Join(b.folder, project.Research))
	if err != nil {
		return nil, err
	}
	r := &Revision{Commit: commit, files: map[string]file{}}
	for _, line := range lines {
		columns, name, _ := strings.Cut(line, "\t")
		words := strings.Fields(columns)              // mode, type, id, size
		size, _ := strconv.ParseInt(words[3], 10, 64) // a submodule has none
		name, _ = b.inProject(name)
		r.files[name] = file{git.Entry(words[0] + " " + words[2]), size}
	}
	r.blobs, err = b.OpenBlobs(ctx)
	return r, err
}

// Close returns the error of any read that failed.
func (r *Revision) Close() error { return r.blobs.Close() }

// Names returns the path of every file, in order.
func (r *Revision) Names() []string { return slices.Sorted(maps.Keys(r.files)) }

// List returns the files directly in dir.
func (r *Revision) List(dir string) ([]corpus.Listed, error) {
	var listed []corpus.Listed
	for _, name := range r.Names() {
		if path.Dir(name) == dir {
			listed = append(listed, corpus.Listed{Path: name, LinksOutside: !r.files[name].IsRegular()})
		}
	}
	return listed, nil
}

// Open follows no link, and reads nothing until it is asked to, so that the size can be refused.
func (r *Revision) Open(name string) (io.ReadCloser, int64, error) {
	f, found := r.files[name]
	switch {
	case !found:
		return nil, 0, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case !f.IsRegular():
		return nil, 0, &fs.PathError{Op: "open", Path: name, Err: corpus.ErrNotRegular}
	}
	return io.NopCloser(&blob{from: r.blobs, entry: f.Entry}), f.size, nil
}

type blob struct {
	from    *git.Blobs
	entry   git.Entry
	content *bytes.Reader
}

func (b *blob) Read(p []byte) (int, error) {
	if b.content == nil {
		data, err := b.from.Read(b.entry)
		if err != nil {
			return 0, err
		}
		b.content = bytes.NewReader(data)
	}
	return b.content.Read(p)
}
