package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

// MergeHead names the commit that is being merged, while a merge is under way.
const MergeHead = "MERGE_HEAD"

// Commit returns the id of the commit that a revision names.
func (r Repo) Commit(ctx context.Context, revision string) (string, error) {
	id, err := r.Line(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", failure.New("bad-revision", "there is no revision %q here (%v)", revision, err).
			WithRemedy("name a commit, branch or tag; a shallow clone may have to fetch it first")
	}
	return id, nil
}

// RebasingOnto returns the commit onto which a rebase has stopped, or "".
func (w Worktree) RebasingOnto() string {
	for _, backend := range []string{"rebase-merge", "rebase-apply"} {
		if onto, err := os.ReadFile(filepath.Join(w.GitDir, backend, "onto")); err == nil {
			return fmt.Sprintf("%.12s", strings.TrimSpace(string(onto)))
		}
	}
	return ""
}

// FilesAt returns the files of a commit.
func (w Worktree) FilesAt(ctx context.Context, commit string) (Files, error) {
	return w.listTree(ctx, commit)
}

// IsAncestor reports whether git knows that a commit is, or leads to, another.
func (r Repo) IsAncestor(ctx context.Context, earlier, later string) bool {
	_, err := r.Output(ctx, "merge-base", "--is-ancestor", "--end-of-options", earlier, later)
	return err == nil
}

// Paths runs a command that lists paths with -z.
func (r Repo) Paths(ctx context.Context, args ...string) ([]string, error) {
	listing, err := r.Output(ctx, args...)
	return strings.FieldsFunc(listing, func(c rune) bool { return c == 0 }), err
}

// MergeLines merges three texts. Conflicts are marked with the sides' names.
func (r Repo) MergeLines(ctx context.Context, base, ours, theirs, oursName, theirsName string) (merged string, clean bool, err error) {
	dir, err := scratch.Dir("merge")
	if err != nil {
		return "", false, err
	}
	defer func() { err = errors.Join(err, dir.Remove()) }()
	args := []string{"merge-file", "-p", "-L", oursName, "-L", "base", "-L", theirsName}
	for i, text := range []string{ours, base, theirs} {
		args = append(args, filepath.Join(dir.Path, fmt.Sprint(i)))
		if err := os.WriteFile(args[len(args)-1], []byte(text), 0o600); err != nil {
			return "", false, err
		}
	}
	out, err := r.Command(ctx, args...).Output()
	const mostConflicts = 127 // the exit code counts them
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 && exit.ExitCode() <= mostConflicts {
		return string(out), false, nil
	}
	return string(out), err == nil, err
}

// MarkUnmerged makes git refuse to commit until the path is added again. A
// version that does not exist is "".
func (r Repo) MarkUnmerged(ctx context.Context, path string, base, ours, theirs Entry) error {
	if _, err := r.Output(ctx, "update-index", "--force-remove", "--", path); err != nil {
		return err
	}
	for i, entry := range []Entry{base, ours, theirs} {
		if entry != "" {
			r.Stdin += fmt.Sprintf("%s %d\t%s\x00", entry, i+1, path)
		}
	}
	_, err := r.Output(ctx, "update-index", "-z", "--index-info")
	return err
}
