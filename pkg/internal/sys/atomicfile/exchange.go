package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
)

// ReplaceIf renames staged over name, unless check refuses the file that it would
// replace. An editor may save just after the check, so the two files are swapped,
// and the old one is checked again under the staged name, and then put back or
// left there. A system that cannot swap files has only the first check.
func ReplaceIf(root *os.Root, staged, name string, check func(name string) error) error {
	if err := check(name); err != nil {
		return err
	}
	if swap(root, staged, name) != nil {
		return root.Rename(staged, name)
	}
	err := check(staged)
	if err != nil {
		err = errors.Join(err, swap(root, staged, name))
	}
	return err
}

func swap(root *os.Root, from, to string) error {
	if info, err := root.Lstat(to); err != nil || !info.Mode().IsRegular() {
		return errors.Join(err, errors.ErrUnsupported) // a link would lead elsewhere from another folder
	}
	fromDir, err := root.Open(filepath.Dir(from))
	if err != nil {
		return err
	}
	defer fromDir.Close()
	toDir, err := root.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer toDir.Close()
	return exchange(int(fromDir.Fd()), filepath.Base(from), int(toDir.Fd()), filepath.Base(to))
}
