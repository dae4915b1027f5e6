package corpus

import (
	"crypto/rand"
	"errors"
	"os"
	"path"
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
	return exclusively(root, func() error {
		for _, file := range files {
			if err := replace(root, file); err != nil {
				return err
			}
		}
		return nil
	})
}

func replace(root *os.Root, file File) error {
	if err := root.MkdirAll(path.Dir(file.Path), 0o777); err != nil {
		return err
	}
	staged := path.Join(path.Dir(file.Path), "."+rand.Text())
	err := writeAndSync(root, staged, os.O_EXCL, file.Data)
	if err == nil {
		err = root.Rename(staged, file.Path)
	}
	if err != nil {
		_ = root.Remove(staged) // it may not have been made
	}
	return err
}

func writeAndSync(root *os.Root, name string, flag int, data []byte) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|flag, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
