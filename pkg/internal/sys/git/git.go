// Package git asks the user's git about a repository.
package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Repo is a folder in which git runs.
type Repo struct {
	Dir string
	// Env is added to the environment, as in GIT_INDEX_FILE=path.
	Env []string
	// Unset names variables that git does not inherit.
	Unset []string
	// Stdin is what git reads.
	Stdin string
	// Lock is a locked file that git inherits, so that the lock lasts as long as git does.
	Lock *os.File
}

// Command returns git with its arguments, for a caller that streams.
func (r Repo) Command(ctx context.Context, args ...string) *exec.Cmd {
	if r.Lock != nil {
		args = append([]string{"-c", "core.fsmonitor="}, args...) // its daemon would hold the lock for good
	}
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env = r.Dir, append(EnvironWithout(r.Unset), r.Env...)
	if r.Stdin != "" {
		cmd.Stdin = strings.NewReader(r.Stdin)
	}
	// Killed outright, git would leave its lock on the index. Windows has no gentler way.
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
		if r.Lock != nil {
			cmd.ExtraFiles = []*os.File{r.Lock}
		}
	}
	return cmd
}

// EnvironWithout returns the environment, less the variables with these names.
func EnvironWithout(names []string) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(names, name)
	})
}

// Output runs git and returns all that it printed.
func (r Repo) Output(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := r.Command(ctx, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case err == nil:
		return string(out), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", failure.New("no-git", "git is not on PATH").WithRemedy("install git")
	}
	said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	if said == "" {
		said = err.Error()
	}
	return "", failure.New("git-error", "git %s: %s", args[0], said)
}

// Line is [Repo.Output] for an answer of one line.
func (r Repo) Line(ctx context.Context, args ...string) (string, error) {
	out, err := r.Output(ctx, args...)
	return strings.TrimRight(out, "\r\n"), err
}

// FileAt returns a file as a revision has it, or "" if it has none. The path
// starts at the Repo's folder. An unknown revision is an error.
func (r Repo) FileAt(ctx context.Context, revision, path string) (string, error) {
	tree, err := r.Line(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return "", failure.New("bad-revision", "there is no revision %q here (%v)", revision, err).
			WithRemedy("name a commit, branch or tag; a shallow clone may have to fetch it first")
	}
	listed, err := r.Output(ctx, "ls-tree", tree, "--", path)
	if err != nil || listed == "" {
		return "", err
	}
	return r.Output(ctx, "cat-file", "blob", strings.Fields(listed)[2])
}

// LocalHooksPath returns the repository's own core.hooksPath, or "".
func (r Repo) LocalHooksPath(ctx context.Context) string {
	path, _ := r.Line(ctx, "config", "--local", "--get", "core.hooksPath") // unset, no repository and no git are alike
	return path
}
