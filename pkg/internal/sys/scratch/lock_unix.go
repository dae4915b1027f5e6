//go:build unix

package scratch

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// hold locks a file against sweeps. Where it cannot, neither can a sweep, which
// then leaves the file alone.
func hold(path string) *os.File {
	file, err := os.Open(path)
	if err == nil {
		_ = flock(file, unix.LOCK_SH)
	}
	return file
}

func removeIfAbandoned(path string) {
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return
	}
	defer file.Close()
	if flock(file, unix.LOCK_EX|unix.LOCK_NB) == nil {
		_ = os.RemoveAll(path) // the next sweep tries again
	}
}

// TryLock locks an open file or folder until every process that shares the
// handle has closed it. It reports false only if another process has the lock.
func TryLock(file *os.File) bool {
	return !errors.Is(flock(file, unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}

func flock(file *os.File, how int) error {
	for {
		if err := unix.Flock(int(file.Fd()), how); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
