package git

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

// Ignored returns those of the absolute paths under top that its .gitignore files,
// its .git/info/exclude or the user's global ignore file exclude. Git reads them
// through an empty repository of our own, so top need not be one, and none of its
// configuration but core.excludesFile takes effect.
func Ignored(ctx context.Context, top string, paths []string) (map[string]bool, error) {
	dir, err := scratch.Dir("ignore")
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Remove() }() // it holds nothing of value
	repo := Repo{Dir: top, Unset: []string{"GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_WORK_TREE"}, Env: []string{"GIT_DIR=" + dir.Path}}
	if _, err := repo.Output(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return nil, err
	}
	options, err := copyExcludes(ctx, top, dir.Path)
	if err != nil {
		return nil, err
	}
	var asked strings.Builder
	for _, path := range paths {
		relative, err := filepath.Rel(top, path)
		if err != nil {
			return nil, err
		}
		asked.WriteString("./" + filepath.ToSlash(relative) + "\x00") // so that a leading colon is no pathspec
	}
	repo.Stdin = asked.String()
	out, err := repo.Command(ctx, append(options, "--work-tree=.", "check-ignore", "--no-index", "--stdin", "-z")...).Output()
	if exit, ended := errors.AsType[*exec.ExitError](err); ended && exit.ExitCode() != 1 { // 1 says that none is ignored
		return nil, failure.New("git-error", "git check-ignore: %s", strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil && !ended {
		return nil, err
	}
	ignored := map[string]bool{}
	for name := range strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 }) {
		ignored[filepath.Join(top, name)] = true
	}
	return ignored, nil
}

// copyExcludes gives our empty repository the lists of ignored files that the one
// at top has beside its .gitignore files. It returns the options that git needs for them.
func copyExcludes(ctx context.Context, top, gitDir string) (options []string, err error) {
	path := filepath.Join(top, ".git", "info", "exclude")
	if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
		own := Repo{Dir: top, Unset: []string{"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE"}}
		// A linked worktree shares the list of its main one.
		if shared, err := own.Line(ctx, "rev-parse", "--path-format=absolute", "--git-path", "info/exclude"); err == nil && filepath.IsAbs(shared) {
			path = shared
		}
		if file, err := own.Line(ctx, "config", "--path", "core.excludesFile"); err == nil {
			options = []string{"-c", "core.excludesFile=" + file}
		}
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		list, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := os.MkdirAll(filepath.Join(gitDir, "info"), 0o700); err != nil {
			return nil, err
		}
		return options, os.WriteFile(filepath.Join(gitDir, "info", "exclude"), list, 0o600)
	}
	return options, nil
}
