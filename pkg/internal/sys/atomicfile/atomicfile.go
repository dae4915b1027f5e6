// Package atomicfile writes a file whole or not at all.
//
// The data goes to a temporary file in the same folder, which is synced and
// renamed over the target. The folder is synced last, so a write that has
// returned survives a crash. A temporary file that a killed process left is
// removed by the next process that writes in its folder.
//
// A symbolic link at the target is replaced, not followed.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

// TempPrefix starts the name of every temporary file.
const TempPrefix = scratch.Prefix

// Write replaces name under root with data, and makes any folder that is
// missing. As with [os.WriteFile], a new file gets perm less the umask, and an
// existing one keeps its permissions.
func Write(root *os.Root, name string, data []byte, perm fs.FileMode) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	folder, err := root.OpenRoot(filepath.Dir(name))
	if err != nil {
		return err
	}
	f, err := begin(folder, name, perm, keepMode)
	if err != nil {
		return err
	}
	return f.writeAll(data, folder.Rename)
}

// WritePath is [Write] for a path that is under no root. Its folder must exist.
func WritePath(path string, data []byte, perm fs.FileMode) error {
	f, err := Begin(path, perm)
	if err != nil {
		return err
	}
	return f.writeAll(data, f.folder.Rename)
}

// WritePathMode is [WritePath], but an existing file gets perm too. It is for a
// file that must be private, or executable.
func WritePathMode(path string, data []byte, perm fs.FileMode) error {
	f, err := beginPath(path, perm, setMode)
	if err != nil {
		return err
	}
	return f.writeAll(data, f.folder.Rename)
}

// CreatePath is [WritePath] for a file that must never be replaced. It fails
// with [fs.ErrExist] if there is one.
func CreatePath(path string, data []byte, perm fs.FileMode) error {
	f, err := beginPath(path, perm, setMode)
	if err != nil {
		return err
	}
	return f.writeAll(data, f.folder.Link)
}

// File is a temporary file, open for reading and writing, that takes its
// target's place on [File.Commit].
type File struct {
	*os.File

	folder *os.Root
	temp   string // the name in folder
	held   *scratch.Temp
	target string // the path as the caller gave it
}

// Begin starts a file that will replace path, for data that is streamed or must
// be checked first. Permissions are as for [Write]. The caller defers [File.Discard].
func Begin(path string, perm fs.FileMode) (*File, error) { return beginPath(path, perm, keepMode) }

// Commit syncs and closes the file, and puts it in its target's place.
func (f *File) Commit() error { return f.commit(f.folder.Rename) }

// Discard removes the temporary file and frees its handles. It leaves a
// committed file alone.
func (f *File) Discard() {
	// After a commit the first two fail, since there is nothing left to undo.
	_ = f.Close()
	_ = f.folder.Remove(f.temp)
	_ = f.folder.Close()
	f.held.Release()
}

// modePolicy says whether a file that is replaced passes its permissions on.
type modePolicy bool

const (
	keepMode modePolicy = true
	setMode  modePolicy = false
)

func beginPath(path string, perm fs.FileMode, policy modePolicy) (*File, error) {
	dir, _ := filepath.Split(path) // not cleaned, since ".." may follow a link
	folder, err := os.OpenRoot(dir + ".")
	if err != nil {
		return nil, writeError(path, err)
	}
	return begin(folder, path, perm, policy)
}

// begin opens a temporary file in folder, and takes over closing folder.
func begin(folder *os.Root, target string, perm fs.FileMode, policy modePolicy) (*File, error) {
	old, err := folder.Stat(filepath.Base(target))
	inherits := policy == keepMode && err == nil && old.Mode().IsRegular()
	if inherits {
		perm = old.Mode().Perm()
	}
	f := &File{folder: folder, target: target}
	f.held, err = scratch.In(folder.Name(), func(name string) (err error) {
		_ = f.Close() // of an attempt that a sweep took, if there was one
		f.temp = name
		f.File, err = folder.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, perm)
		return err
	})
	if err != nil {
		return nil, errors.Join(writeError(target, err), folder.Close())
	}
	if inherits {
		_ = f.Chmod(perm) // undoes the umask; some file systems have no modes
	}
	return f, nil
}

func (f *File) writeAll(data []byte, install func(temp, name string) error) error {
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return writeError(f.target, err)
	}
	return f.commit(install)
}

func (f *File) commit(install func(temp, name string) error) error {
	err := f.Sync()
	if err == nil {
		err = f.Close()
	}
	if err == nil {
		err = install(f.temp, filepath.Base(f.target))
	}
	if err == nil {
		err = syncFolder(f.folder)
	}
	return writeError(f.target, err)
}

// syncFolder makes a rename durable. Windows and some network file systems
// cannot sync a folder, which is no error.
func syncFolder(folder *os.Root) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := folder.Open(".")
	if err != nil {
		return err
	}
	defer dir.Close()
	if err := dir.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

// writeError names the target in place of the temporary file, which means
// nothing to the user.
func writeError(target string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: target, Err: err}
}
