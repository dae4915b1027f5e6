// Package branch reads and extends a branch that others push to.
//
// It works on git's objects and runs no hook, so no attribute, filter, link or
// script that was pushed has any effect. Only [Branch.FastForward] touches the
// user's working tree, index and branch.
package branch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/sys/realpath"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
)

// transferTimeout bounds a transfer, so that a dead connection does not hang a server.
const transferTimeout = 15 * time.Minute

// Branch is the upstream of the branch that is checked out.
type Branch struct {
	git.Repo
	// Identity is the same in every clone that has this project from this branch.
	Identity string

	// local is the branch that was checked out.
	local, remote, ref, tracking string
	// folder is the project's path from the top of the repository.
	folder string
}

// Open returns the upstream of the project at root.
func Open(ctx context.Context, root string) (*Branch, error) {
	worktree, err := git.Open(ctx, root)
	if err != nil {
		return nil, err
	}
	b := &Branch{Repo: worktree.Repo}
	b.folder, _ = realpath.Within(b.Dir, root) // git found the top from it
	// This is how "git -c" is passed on. Git keeps it from the other end of a push.
	b.Env = []string{"GIT_CONFIG_PARAMETERS=" + strings.TrimSpace(os.Getenv("GIT_CONFIG_PARAMETERS")+" 'core.hooksPath="+os.DevNull+"'")}
	var names string
	head, err := b.Line(ctx, "symbolic-ref", "HEAD")
	if err == nil {
		names, err = b.Line(ctx, "for-each-ref", "--format=%(upstream:remotename) %(upstream:remoteref) %(upstream)", head)
	}
	words := strings.Fields(names)
	if err != nil || len(words) != 3 || words[0] == "." {
		return nil, failure.New("no-upstream", "what is checked out is not a branch that tracks a remote one").
			WithRemedy("switch to the branch that is shared, and run: git push -u origin HEAD")
	}
	b.local, b.remote, b.ref, b.tracking = head, words[0], words[1], words[2]
	url, err := b.Line(ctx, "remote", "get-url", "--", b.remote)
	if !strings.Contains(url, ":") {
		url = realpath.From(b.Dir, url)
	}
	b.Identity = strings.Join([]string{url, b.ref, b.folder}, "\n")
	return b, err
}

// Fetch returns the commit at which the branch stands now.
func (b *Branch) Fetch(ctx context.Context) (string, error) {
	if err := b.transfer(ctx, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", b.remote, "+"+b.ref+":"+b.tracking); err != nil {
		return "", err
	}
	return b.Commit(ctx, b.tracking)
}

// Push moves the branch forward to a commit. It never forces.
func (b *Branch) Push(ctx context.Context, commit string) error {
	return b.transfer(ctx, "push", "--quiet", "--no-follow-tags", "--no-recurse-submodules", "--", b.remote, commit+":"+b.ref)
}

func (b *Branch) transfer(ctx context.Context, args ...string) error {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	_, err := b.Output(ctx, args...)
	return err
}

// Extend makes a commit on parent that adds or replaces files of the project,
// byte for byte.
func (b *Branch) Extend(ctx context.Context, parent, message string, files map[string]string) (commit string, err error) {
	dir, err := scratch.Dir("index")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, dir.Remove()) }()
	repo := b.Repo
	repo.Env = append(slices.Clip(repo.Env), "GIT_INDEX_FILE="+filepath.Join(dir.Path, "index"))
	if _, err := repo.Output(ctx, "read-tree", parent); err != nil {
		return "", err
	}
	var entries strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		repo.Stdin = files[name]
		blob, err := repo.Line(ctx, "hash-object", "-w", "--no-filters", "--stdin")
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&entries, "100644 %s\t%s\x00", blob, path.Join(b.folder, name))
	}
	repo.Stdin = entries.String()
	if _, err := repo.Output(ctx, "update-index", "--add", "--replace", "-z", "--index-info"); err != nil {
		return "", err
	}
	tree, err := repo.Line(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	repo.Stdin = message
	return repo.Line(ctx, "commit-tree", "-p", parent, tree)
}
