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

// Ignored returns those of the absolute paths under top that its .gitignore
// files exclude. Git reads them through an empty repository of our own, so top
// need not be one, and no configuration of its takes effect.
// Its .git/info/exclude counts as a .gitignore.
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
	var asked strings.Builder
	for _, path := range paths {
		relative, err := filepath.Rel(top, path)
		if err != nil {
			return nil, err
		}
		asked.WriteString("./" + filepath.ToSlash(relative) + "\x00") // so that a leading colon is no pathspec
	}
	repo.Stdin = asked.String()
	out, err := repo.Command(ctx, "--work-tree=.", "-c", "core.excludesFile="+excludeFile(top), "check-ignore", "--no-index", "--stdin", "-z").Output()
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

// excludeFile returns the path of the repository's own list of ignored files, or "".
func excludeFile(top string) string {
	path := filepath.Join(top, ".git", "info", "exclude")
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return path
}
