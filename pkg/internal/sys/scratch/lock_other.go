//go:build !unix

package scratch

import (
	"os"
	"time"
)

// hold takes no lock, since an open file could not be renamed here.
func hold(string) *os.File { return nil }

func removeIfAbandoned(path string) {
	const week = 7 * 24 * time.Hour
	if info, err := os.Lstat(path); err == nil && time.Since(info.ModTime()) > week {
		_ = os.RemoveAll(path) // the next sweep tries again
	}
}

// TryLock always succeeds, since a folder cannot be locked here.
func TryLock(*os.File) bool { return true }
