package indexcache

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// A stamp is the length and two checksums of each file that says which pages
// are current. Times would be cheaper, but miss an edit within one tick.
type stamp string

func stampedFiles() []string { return []string{project.Ledger, project.Evidence} }

func stampOf(tree corpus.Tree) (stamp, error) {
	var text strings.Builder
	buffer := make([]byte, 64<<10)
	for _, name := range stampedFiles() {
		file, size, err := tree.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			file, err = io.NopCloser(strings.NewReader("")), nil
		}
		if err != nil {
			return "", err
		}
		var sum corpus.Checksum
		_, err = io.CopyBuffer(&sum, io.LimitReader(file, size), buffer)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
		fmt.Fprintln(&text, sum.Length, sum.IEEE, sum.Castagnoli)
	}
	return stamp(text.String()), nil
}

// readCorpus returns a snapshot of the stamped files alone, and the stamp of
// those very bytes.
func (f *folder) readCorpus() (*corpus.Snapshot, stamp, error) {
	const largest = 2 << 30
	files := memoryTree{}
	err := corpus.WhileUnchanged(f.dir, func() (err error) {
		for _, name := range stampedFiles() {
			if files[name], err = corpus.ReadFile(f.tree, name, largest); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, "", err
	}
	of, err := stampOf(files)
	return corpus.Read(files), of, err
}

// memoryTree is a tree of files in memory.
type memoryTree map[string]string

func (c memoryTree) Open(name string) (io.ReadCloser, int64, error) {
	return io.NopCloser(strings.NewReader(c[name])), int64(len(c[name])), nil
}

func (memoryTree) List(string) ([]corpus.Listed, error) { return nil, nil }
