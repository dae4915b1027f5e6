// Package spill holds data in memory up to a limit, and beyond it in a
// temporary file, so that a stage's memory does not grow with its input.
//
// Only the user can read such a file. It loses its name at once where the system
// allows that, so nothing is left behind even by a stage that is killed.
package spill

import (
	"os"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

type file struct {
	*os.File
	named bool
}

func newFile() (*file, error) {
	f, err := os.OpenFile(scratch.SystemPath("spill"), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, tempFileError(err)
	}
	return &file{File: f, named: os.Remove(f.Name()) != nil}, nil
}

// discard has no error to report, since nothing in the file is still wanted.
func (f *file) discard() {
	if f == nil {
		return
	}
	if _ = f.Close(); f.named {
		_ = os.Remove(f.Name())
	}
}

func tempFileError(err error) error {
	if err == nil {
		return nil
	}
	return failure.New(failure.Record("", err).Reason, "cannot use a temporary file: %v", err).
		WithRemedy("set TMPDIR to a folder that can be written and has free space")
}
