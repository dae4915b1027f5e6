package githook

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/git"
)

// callsGate matches a line, other than a comment, that runs the gate or names
// its hook in the pre-commit framework.
var callsGate = regexp.MustCompile(`(?m)^[^#\n]*(\bcite["']? gate commit\b|\bid: *["']?cite-gate\b)`)

// isManaged reports whether a hook runs the gate, itself or through its manager's file.
func isManaged(worktree git.Worktree, path string) bool {
	text, _ := readIfThere(path) // a file that cannot be read runs nothing
	var managers string
	switch {
	case strings.Contains(text, "pre-commit.com"):
		managers, _ = readIfThere(filepath.Join(worktree.Dir, ".pre-commit-config.yaml"))
	case filepath.Base(worktree.HooksDir) == "_": // husky's stubs run the script one folder up
		managers, _ = readIfThere(filepath.Join(filepath.Dir(worktree.HooksDir), Name))
	}
	return isExecutable(path) && callsGate.MatchString(text+"\n"+managers)
}
