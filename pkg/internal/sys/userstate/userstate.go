// Package userstate keeps what citekit must remember for the user, out of the
// reach of anyone who can write to a project.
package userstate

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Path returns the place of name under $XDG_STATE_HOME/citekit, or else
// ~/.local/state/citekit, and makes the folder that holds it.
func Path(name string) (string, error) {
	dir := os.Getenv("XDG_STATE_HOME")
	// A relative folder would be inside whichever project is current.
	if !filepath.IsAbs(dir) {
		home, err := os.UserHomeDir()
		if err != nil || !filepath.IsAbs(home) {
			return "", failure.New("bad-setting", "there is no home folder to keep state in").
				WithRemedy("set XDG_STATE_HOME to the absolute path of a folder")
		}
		dir = filepath.Join(home, ".local", "state")
	}
	path := filepath.Join(dir, "citekit", name)
	return path, os.MkdirAll(filepath.Dir(path), 0o700)
}

// Lock waits for a kernel lock on the file at path.
func Lock(ctx context.Context, path string) (unlock func() error, err error) {
	lock := flock.New(path)
	_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	return lock.Unlock, err
}

// Save replaces a file with value as JSON, whole and durably.
func Save[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.WritePath(path, append(data, '\n'), 0o600)
}
