package diagnose

import (
	"context"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/git"
)

// gitHead is the project's files as git has them. With no git, repository or
// commit it has none. Git is asked only once something is wrong.
type gitHead struct {
	// committed and withLF are the files in the last commit, and those that git stores with LF.
	committed, withLF func() map[string]bool
	file              func(name string) string
	rebasingOnto      func() string
}

func (h gitHead) has(name string) bool { return h.committed()[name] }

func newGitHead(ctx context.Context, root string) gitHead {
	repo := git.Repo{Dir: root}
	// list takes the files whose "details TAB name" starts with a prefix.
	list := func(prefix string, args ...string) func() map[string]bool {
		return sync.OnceValue(func() map[string]bool {
			listed, _ := repo.Output(ctx, append(args, "-z", "--", project.Research)...)
			names := map[string]bool{}
			for line := range strings.SplitSeq(listed, "\x00") {
				if details, name, ok := strings.Cut(line, "\t"); ok && strings.HasPrefix(details, prefix) {
					names[name] = true
				}
			}
			return names
		})
	}
	h := gitHead{committed: list("", "ls-tree", "-r", "HEAD"), withLF: list("i/lf", "ls-files", "--eol")}
	h.rebasingOnto = func() string {
		if worktree, err := git.Open(ctx, root); err == nil {
			return worktree.RebasingOnto()
		}
		return ""
	}
	var lastName, lastText string // each break in a ledger asks for it again
	h.file = func(name string) string {
		if !h.has(name) {
			return ""
		} else if name != lastName {
			lastName = name
			lastText, _ = repo.FileAt(ctx, "HEAD", name)
		}
		return lastText
	}
	return h
}
