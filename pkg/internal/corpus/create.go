package corpus

import (
	"errors"
	"io/fs"
	"os"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
)

// CreateFiles is [WriteFiles] for files that must never be replaced. If one
// exists, it writes none.
func CreateFiles(dir string, files ...File) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return withWriteLock(root, func() error {
		for _, file := range files {
			if _, err := root.Lstat(file.Path); err == nil {
				return &fs.PathError{Op: "create", Path: file.Path, Err: fs.ErrExist}
			} else if !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		for _, file := range files {
			if err := atomicfile.Write(root, file.Path, file.Data, 0o666); err != nil {
				return err
			}
		}
		return nil
	})
}
