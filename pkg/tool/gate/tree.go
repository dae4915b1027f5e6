package gate

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/sys/git"
)

// gitTree is a [corpus.Tree] of a project as git holds it. Nothing is checked
// out, and no link or submodule is followed.
type gitTree struct {
	files  git.Files
	folder string
	blobs  *git.Blobs
}

func (t gitTree) Open(name string) (io.ReadCloser, int64, error) {
	data, err := t.read(name)
	if err != nil {
		return nil, 0, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return io.NopCloser(bytes.NewReader(data)), int64(len(data)), nil
}

func (t gitTree) read(name string) ([]byte, error) {
	if !fs.ValidPath(strings.ToValidUTF8(path.Clean(name), "?")) {
		return nil, corpus.ErrOutside
	}
	name = path.Join(t.folder, name)
	if entry := t.files[name]; entry.IsRegular() {
		return t.blobs.Read(entry)
	}
	return nil, t.whyMissing(name)
}

// whyMissing tells a path that is absent from one that is, or leads through, a link or a submodule.
func (t gitTree) whyMissing(name string) error {
	for ; name != "."; name = path.Dir(name) {
		if t.files[name] != "" {
			return corpus.ErrNotRegular
		}
	}
	return fs.ErrNotExist
}

func (t gitTree) List(dir string) ([]corpus.Listed, error) {
	var listed []corpus.Listed
	folder := path.Join(t.folder, dir)
	prefix, exists := folder+"/", false
	for name, entry := range t.files {
		rest, inside := strings.CutPrefix(name, prefix)
		if inside && !strings.Contains(rest, "/") {
			listed = append(listed, corpus.Listed{Path: path.Join(dir, rest), LinksOutside: !entry.IsRegular()})
		}
		exists = exists || inside
	}
	if !exists {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: t.whyMissing(folder)}
	}
	slices.SortFunc(listed, func(a, b corpus.Listed) int { return strings.Compare(a.Path, b.Path) })
	return listed, nil
}
