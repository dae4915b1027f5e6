package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/realpath"
)

// NoRepository is the reason given for a folder that is in no working tree.
const NoRepository = "no-repository"

// Worktree is a working tree. Git runs at its top, and its paths are real ones.
type Worktree struct {
	Repo
	// GitDir belongs to this working tree, and CommonDir to all that are linked with it.
	GitDir, CommonDir string
	// HooksDir is where git looks for hooks. It may not exist.
	HooksDir string
}

// Open returns the working tree that holds dir.
func Open(ctx context.Context, dir string) (Worktree, error) {
	top, err := findTop(ctx, dir)
	if err != nil {
		return Worktree{}, err
	}
	repo := Repo{Dir: top}
	answer, err := repo.Line(ctx, "rev-parse", "--git-dir", "--git-common-dir", "--git-path", "hooks")
	if err != nil {
		return Worktree{}, err
	}
	paths := strings.Split(answer, "\n")
	if len(paths) != 3 {
		return Worktree{}, failure.New("git-error", "the path of this repository holds a line break")
	}
	for i, path := range paths {
		paths[i] = realpath.From(top, path)
	}
	return Worktree{Repo: repo, GitDir: paths[0], CommonDir: paths[1], HooksDir: paths[2]}, nil
}

func findTop(ctx context.Context, dir string) (string, error) {
	// A hook of a linked working tree has GIT_DIR set, with which git takes any folder for the top.
	top, err := Repo{Dir: dir, Unset: []string{"GIT_DIR"}, Env: []string{"LC_ALL=C"}}.Line(ctx, "rev-parse", "--show-toplevel")
	if err != nil && os.Getenv("GIT_DIR") != "" {
		top, err = Repo{Dir: dir}.Line(ctx, "rev-parse", "--show-toplevel")
	}
	if known, ok := errors.AsType[*failure.Error](err); ok && strings.Contains(known.Message, "not a git repository") {
		return "", failure.New(NoRepository, "this folder is not in a git repository").WithRemedy("git init")
	} else if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(top)
}

// IsNoRepository reports whether [Open] failed because there is no repository.
func IsNoRepository(err error) bool { return failure.Is(err, NoRepository) }
