package corpus

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

// hasLockFile reports whether a writer has ever been here.
func hasLockFile(root *os.Root) (bool, error) {
	info, err := root.Lstat(project.Lock)
	switch {
	case err != nil:
		return false, nil // whatever is wrong with the folder, the checks will name it
	case !info.Mode().IsRegular():
		return false, &fs.PathError{Op: "lock", Path: project.Lock, Err: ErrNotRegular}
	}
	return true, nil
}

// WhileUnchanged runs read on the project at dir while no writer is at work. It
// runs it again if the first writer ever arrives meanwhile.
func WhileUnchanged(dir string, read func() error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	var readErr error
	if err := withReadLock(root, func() { readErr = read() }); err != nil {
		return err
	}
	return readErr
}

// withReadLock runs read while no writer is at work. It creates nothing, so
// it serves a read-only checkout too.
func withReadLock(root *os.Root, read func()) error {
	for attempt := 0; ; attempt++ {
		lockable, err := hasLockFile(root)
		switch {
		case err != nil:
			return err
		case lockable:
			lock := flock.New(filepath.Join(root.Name(), project.Lock), flock.SetFlag(os.O_RDONLY))
			if err := lock.RLock(); err != nil {
				return err
			}
			read()
			return lock.Unlock()
		case attempt > 0: // the first writer did not arrive during the read
			return nil
		}
		read()
	}
}

// WhileLocked keeps readers and writers out of the project at dir while another
// program, such as git, changes its files.
func WhileLocked(dir string, change func() error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return withWriteLock(root, change)
}

// withWriteLock runs write as the only writer, with no reader. It first removes
// the temporary files that killed commands left in the project.
func withWriteLock(root *os.Root, write func() error) error {
	if err := root.MkdirAll(project.Raw, 0o777); err != nil {
		return err
	}
	if _, err := hasLockFile(root); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(root.Name(), project.Lock), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return err
	}
	for _, folder := range []string{project.Research, project.Wiki} {
		scratch.SweepTree(filepath.Join(root.Name(), folder))
	}
	return errors.Join(write(), lock.Unlock())
}
