package corpus

import (
	"errors"
	"os"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
)

// File is a document of a project that the ledger does not record.
type File struct {
	Path string
	Data []byte
}

// WriteFiles replaces files in the project at dir, in order. Each is written
// whole or not at all, and no reader sees some without the others.
func WriteFiles(dir string, files ...File) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return withWriteLock(root, func() error {
		for _, file := range files {
			if err := atomicfile.Write(root, file.Path, file.Data, 0o666); err != nil {
				return err
			}
		}
		return nil
	})
}

func writeAndSync(root *os.Root, name string, flag int, data []byte) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|flag, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
