package indexcache

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/search/index"
	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
)

const (
	listName      = "pages"
	segmentSuffix = ".segment"
)

// folder is where a project's index is saved. Saving may always fail: that
// costs the next search time, and nothing else.
type folder struct {
	dir  string // of the project
	root *os.Root
	tree corpus.Tree
}

func openFolder(dir string) (*folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	tree, err := corpus.OpenTree(dir)
	return &folder{dir, root, tree}, err
}

type randomAccess interface {
	io.ReaderAt
	io.Closer
}

func openAt(tree corpus.Tree, name string) (randomAccess, int64, error) {
	opened, size, err := tree.Open(name)
	if err != nil {
		return nil, 0, err
	}
	file, ok := opened.(randomAccess)
	if !ok {
		return nil, 0, errors.Join(&fs.PathError{Op: "seek", Path: name, Err: errors.ErrUnsupported}, opened.Close())
	}
	return file, size, nil
}

// segment opens a saved segment, which stays open while anything refers to it.
func (f *folder) segment(name string) (*index.Segment, error) {
	file, size, err := openAt(f.tree, path.Join(project.Index, name))
	if err != nil {
		return nil, err
	}
	segment, err := index.OpenSegment(file, size)
	if err != nil {
		file.Close()
	}
	return segment, err
}

// loadSaved returns the saved index, or nil unless it is whole and current.
func (f *folder) loadSaved() *loadedIndex {
	var of stamp
	if corpus.WhileUnchanged(f.dir, func() (err error) { of, err = stampOf(f.tree); return err }) != nil {
		return nil
	}
	file, size, err := openAt(f.tree, path.Join(project.Index, listName))
	if err != nil {
		return nil
	}
	e := &loadedIndex{tree: f.tree}
	if e.pages, err = openList(of, file, size); err != nil || !f.openSegments(e) {
		file.Close()
		return nil
	}
	return e
}

// openSegments opens what an index's list names, and reports whether all is as listed.
func (f *folder) openSegments(e *loadedIndex) bool {
	listed, err := e.pages.contents()
	if err != nil {
		return false
	}
	for _, s := range listed.segments {
		segment, err := f.segment(s.name)
		if err != nil || segment.Len() != len(s.numbers) {
			return false
		}
		e.parts = append(e.parts, index.Part{Segment: segment, Numbers: s.numbers})
	}
	for _, number := range listed.unhashed {
		page, err := e.pages.at(number)
		now := page
		if now.computeHash(f.tree); err != nil || now != page {
			return false
		}
	}
	for _, number := range listed.unreadable {
		page, err := e.pages.at(number)
		if err != nil {
			return false
		}
		if _, err = page.read(f.tree); err == nil {
			return false
		}
		e.problems = append(e.problems, err)
	}
	return true
}

// isRealFolder reports whether the index is in a real folder, and not behind a symbolic link.
func (f *folder) isRealFolder() bool {
	return !slices.ContainsFunc([]string{project.Cache, project.Index}, func(name string) bool {
		info, err := f.root.Lstat(name)
		return err != nil || !info.IsDir()
	})
}

// isSegmentOrTemp matches segments, and the temporary files that a killed search left.
func isSegmentOrTemp(name string) bool {
	return path.Ext(name) == segmentSuffix || strings.HasPrefix(name, atomicfile.TempPrefix)
}

// names lists the files of the folder whose names match.
func (f *folder) names(match func(name string) bool) []string {
	var names []string
	if f.isRealFolder() {
		files, _ := f.tree.List(project.Index) // what is not listed is built again
		for _, file := range files {
			if name := path.Base(file.Path); match(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (f *folder) remove(name string) { _ = f.root.Remove(path.Join(project.Index, name)) }

// save writes a file whole, or not at all.
func (f *folder) save(name string, data []byte) {
	if corpus.MakeCache(f.root) != nil {
		return
	}
	if info, err := f.root.Lstat(project.Cache); err == nil && info.IsDir() {
		_ = f.root.Mkdir(project.Index, 0o777) // it may be there
	}
	if !f.isRealFolder() {
		return
	}
	_ = atomicfile.Write(f.root, path.Join(project.Index, name), data, 0o666) // the next search builds it again
}

// saveSegment saves a new segment of these captures, and opens it. It stays in memory
// if it cannot be saved.
func (f *folder) saveSegment(data []byte, captures []string) (name string, segment *index.Segment, err error) {
	name = rand.Text() + segmentSuffix
	f.saveIfCapturesExist(name, data, captures)
	if segment, err = f.segment(name); err != nil {
		segment, err = index.OpenSegment(bytes.NewReader(data), int64(len(data)))
	}
	return name, segment, err
}

// saveIfCapturesExist saves a file unless one of its captures is gone. It holds the
// readers' lock, since a redaction deletes the index and then its capture under the writers'.
func (f *folder) saveIfCapturesExist(name string, data []byte, captures []string) {
	_ = corpus.WhileUnchanged(f.dir, func() error {
		for _, file := range captures {
			if _, err := f.root.Lstat(file); err != nil {
				f.remove(name) // of an earlier attempt
				return err
			}
		}
		f.save(name, data)
		return nil
	})
}
