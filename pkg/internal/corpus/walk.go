package corpus

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// Walker is a [Tree] that can list its folders too.
type Walker interface {
	// Walk returns the files at any depth under dir.
	Walk(dir string) ([]string, error)
}

// ResearchFiles returns the files under research/ that are not [project.IsMachineLocal].
// The error is [errors.ErrUnsupported] if the tree is no [Walker].
func ResearchFiles(tree Tree) ([]string, error) {
	walker, ok := tree.(Walker)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	names, err := walker.Walk(project.Research)
	var shared []string
	for _, name := range names {
		part := name
		for strings.Contains(part, "/") && !project.IsMachineLocal(part) {
			part = path.Dir(part)
		}
		if part == project.Research {
			shared = append(shared, name)
		}
	}
	return shared, err
}

// Walk does not enter this machine's own folders, which can be large.
func (d disk) Walk(dir string) (names []string, err error) {
	err = fs.WalkDir(d.root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			names = append(names, name)
		case project.IsMachineLocal(name):
			return fs.SkipDir
		}
		return nil
	})
	return names, err
}
