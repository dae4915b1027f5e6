package arrival

import (
	"context"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/git"
	"github.com/citekit/citekit/pkg/internal/project"
)

// head is the project's files in the last commit. With no git, repository or
// commit it has none. Git is asked only once something is wrong.
type head struct {
	has  func(name string) bool
	file func(name string) string
}

func newHead(ctx context.Context, root string) head {
	repo := git.Repo{Dir: root}
	names := sync.OnceValue(func() map[string]bool {
		listed, _ := repo.Output(ctx, "ls-tree", "-r", "-z", "--name-only", "HEAD", "--", project.Research)
		names := map[string]bool{}
		for name := range strings.SplitSeq(listed, "\x00") {
			names[name] = true
		}
		return names
	})
	var lastName, lastText string // each break in a ledger asks for it again
	return head{
		has: func(name string) bool { return names()[name] },
		file: func(name string) string {
			if !names()[name] {
				return ""
			} else if name != lastName {
				lastName = name
				lastText, _ = repo.FileAt(ctx, "HEAD", name)
			}
			return lastText
		},
	}
}
