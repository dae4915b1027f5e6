package command

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// CreateDraft returns where the name of -o leads, and a new file beside that with the
// same permissions.
func CreateDraft(name string) (path string, draft *os.File, err error) {
	path, mode := name, fs.FileMode(0o666)
	if info, err := os.Stat(name); err == nil {
		if !info.Mode().IsRegular() {
			return "", nil, failure.New(failure.Usage, "-o %s is not a regular file", name).WithRemedy("name a file")
		}
		if path, err = filepath.EvalSymlinks(name); err != nil {
			return "", nil, err
		}
		mode = info.Mode().Perm()
	}
	draft, err = os.OpenFile(filepath.Join(filepath.Dir(path), ".cite-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", nil, &fs.PathError{Op: "write", Path: name, Err: errors.Unwrap(err)}
	}
	return path, draft, nil
}
