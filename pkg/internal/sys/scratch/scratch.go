// Package scratch makes temporary files and folders, and removes those that a
// killed process left.
//
// # Promises
//
// A process holds a lock on each of its temporary files, which the system frees
// however the process ends. A sweep removes only what has one of this package's
// random names and no lock (TestSweep). Without such locks, as on Windows, it
// removes what has not changed for a week.
package scratch

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// Prefix starts the name of a temporary file that lies beside its target.
const Prefix = ".cite-"

const systemPrefix = "citekit-"

var temporaryName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\.cite|citekit-[a-z]+)-[A-Z2-7]{26}$`)
})

// Temp is a temporary file or folder that no sweep will remove.
type Temp struct {
	Path string
	lock *os.File
}

// Dir makes a private folder in the system's temporary folder. Its purpose is
// one word in lower case. The caller defers [Temp.Remove].
func Dir(purpose string) (*Temp, error) {
	return create(func() (string, error) {
		path := SystemPath(purpose)
		return path, os.Mkdir(path, 0o700)
	})
}

// SystemPath returns a new name in the system's temporary folder.
func SystemPath(purpose string) string {
	return filepath.Join(os.TempDir(), systemPrefix+purpose+"-"+rand.Text())
}

// In has build make a file or folder, of the name that it is given, in dir. The
// first call for a folder sweeps it.
func In(dir string, build func(name string) error) (*Temp, error) {
	if isFirstSweep(sweep{dir: dir}) {
		Sweep(dir)
	}
	return create(func() (string, error) {
		name := Prefix + rand.Text()
		return join(dir, name), build(name)
	})
}

// create starts again if a sweep takes the file before it is locked.
func create(build func() (path string, err error)) (*Temp, error) {
	const attempts = 10
	for attempt := 1; ; attempt++ {
		path, err := build()
		if err != nil {
			return nil, err
		}
		t := &Temp{path, hold(path)}
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || attempt == attempts {
			return t, nil
		}
		t.Release()
	}
}

// Remove deletes whatever is still at the path, and frees the lock.
func (t *Temp) Remove() error {
	defer t.Release()
	return os.RemoveAll(t.Path)
}

// Release frees the lock on what the caller has renamed or deleted.
func (t *Temp) Release() {
	_ = t.lock.Close() // it was only read, and may be nil
}

// Sweep removes the abandoned temporary files and folders in dir. What it cannot
// remove is left for the next sweep.
func Sweep(dir string) { sweep{dir: dir}.run() }

// SweepTree is [Sweep] for dir and all below it, once in a process. It follows no link.
func SweepTree(dir string) {
	s := sweep{dir: dir, isDeep: true}
	if info, err := os.Lstat(dir); err == nil && info.IsDir() && isFirstSweep(s) {
		s.run()
	}
}

type sweep struct {
	dir    string
	isDeep bool
}

var swept sync.Map

func isFirstSweep(s sweep) bool {
	_, isDone := swept.LoadOrStore(s, true)
	return !isDone
}

func (s sweep) run() {
	folder, err := os.Open(join(s.dir, ".")) // the dot refuses a FIFO, which would block
	if err != nil {
		return
	}
	defer folder.Close()
	const atOnce = 1024
	for err == nil {
		var entries []fs.DirEntry
		entries, err = folder.ReadDir(atOnce)
		for _, entry := range entries {
			if isTemporary(entry) {
				removeIfAbandoned(join(s.dir, entry.Name()))
			} else if s.isDeep && entry.IsDir() {
				sweep{join(s.dir, entry.Name()), true}.run()
			}
		}
	}
}

func isTemporary(entry fs.DirEntry) bool {
	name := entry.Name()
	return (strings.HasPrefix(name, Prefix) || strings.HasPrefix(name, systemPrefix)) &&
		(entry.IsDir() || entry.Type().IsRegular()) && temporaryName().MatchString(name)
}

// join does not clean the path, since ".." may follow a link.
func join(dir, name string) string { return dir + string(filepath.Separator) + name }
