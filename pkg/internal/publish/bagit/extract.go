package bagit

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

// ErrOccupied is the error of unpacking over something.
var ErrOccupied = errors.New("it exists, and is not an empty folder")

// CheckVacant returns an error unless dir is absent or an empty folder. It first
// removes what a killed [Bag.Extract] left there.
func CheckVacant(dir string) error {
	scratch.Sweep(dir)
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	return &fs.PathError{Op: "extract to", Path: dir, Err: ErrOccupied}
}

// Extract unpacks a verified bag as dir, whole or not at all.
func (b *Bag) Extract(dir string) (err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := CheckVacant(dir); err != nil {
		return err
	}
	// A folder that exists is filled, not replaced: it may be private, a mount, or where a shell stands.
	_, absent := os.Stat(dir)
	parent := dir
	if absent != nil {
		parent = filepath.Dir(dir)
	}
	draft, err := scratch.In(parent, func(name string) error { return os.MkdirAll(filepath.Join(parent, name), 0o777) })
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, draft.Remove()) }()
	if err := b.unpack(draft.Path); err != nil {
		return err
	}
	if absent != nil {
		return os.Rename(draft.Path, dir)
	}
	return moveEntries(draft.Path, dir)
}

// moveEntries moves all that one folder holds into another, or none of it.
func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		if err := os.Rename(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			for _, moved := range entries[:i] {
				err = errors.Join(err, os.RemoveAll(filepath.Join(to, moved.Name())))
			}
			return err
		}
	}
	return nil
}

func (b *Bag) unpack(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range b.Names {
		if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		// The hash is taken again, since the archive could have changed meanwhile.
		if problem, err := b.Copy(file, name), file.Close(); problem != nil {
			return problem
		} else if err != nil {
			return err
		}
	}
	return nil
}
