package command

import (
	"os"
	"path/filepath"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// BeginOutputFile starts the file that will replace the one that -o names. A
// link is followed. A device or a folder is refused, since a rename would destroy it.
func BeginOutputFile(name string) (*atomicfile.File, error) {
	if info, err := os.Stat(name); err == nil {
		if !info.Mode().IsRegular() {
			return nil, failure.New(failure.Usage, "-o %s is not a regular file", name).WithRemedy("name a file")
		}
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return nil, err
		}
	}
	return atomicfile.Begin(name, 0o666)
}
