package request

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/merge"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// recordFiles are what collecting writes, besides captures and originals. No
// other file of the project enters a run, or is changed by one.
var recordFiles = []string{project.Ledger, project.Evidence, project.Sources, project.Witnesses}

func isRecord(name string) bool { return corpus.IsStored(name) || slices.Contains(recordFiles, name) }

func readRecord(tree corpus.Tree) (merge.Files, error) {
	const largest = 1 << 30
	names := slices.Clone(recordFiles)
	for _, dir := range []string{project.Raw, project.Originals} {
		listed, err := tree.List(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, file := range listed {
			if corpus.IsStored(file.Path) {
				names = append(names, file.Path)
			}
		}
	}
	files := merge.Files{}
	for _, name := range names {
		if text, err := corpus.ReadFile(tree, name, largest); err == nil {
			files[name] = text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}

// copyRecord gives each run a new folder, which the stages of a killed one cannot reach.
func (s *server) copyRecord(t branchState) (dir string, err error) {
	files, err := readRecord(t)
	if err != nil {
		return "", err
	}
	// What cannot be merged with itself could not be delivered.
	version := merge.Version{Name: "the branch", Files: files}
	if _, err := merge.Merge(merge.Input{Base: version, Ours: version, Theirs: version}); err != nil {
		return "", err
	}
	if dir, err = os.MkdirTemp(s.dir, copyPrefix); err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	err = root.MkdirAll(project.Originals, 0o700)
	for name, text := range files {
		if err == nil {
			err = root.WriteFile(name, []byte(text), 0o600)
		}
	}
	return dir, err
}
