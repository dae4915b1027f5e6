// Package findbin finds citekit's binaries. It looks beside the running program
// first, so that commands of one version work together.
package findbin

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Home returns the folder that really holds this program, or "".
func Home() string {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return ""
	}
	return filepath.Dir(self)
}

// Find returns the path of a binary that is beside this program, else on PATH.
func Find(name string) (string, bool) {
	if filepath.Base(name) != name {
		return "", false
	}
	path, err := exec.LookPath(filepath.Join(Home(), name))
	if err != nil {
		path, err = exec.LookPath(name)
	}
	return path, err == nil
}
