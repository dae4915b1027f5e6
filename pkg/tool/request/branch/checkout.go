package branch

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/git"
)

// FastForward brings the user's checkout to a commit, if all that changes is
// regular files of the project that are allowed. Otherwise it changes nothing,
// and says why. Uncommitted work is never overwritten.
func (b *Branch) FastForward(ctx context.Context, commit string, allowed func(name string) bool) error {
	if head, _ := b.Line(ctx, "symbolic-ref", "HEAD"); head != b.local {
		return errors.New("it has left the branch")
	}
	if !b.IsAncestor(ctx, "HEAD", commit) {
		return errors.New("it has commits that are not pushed")
	}
	changes, err := b.Paths(ctx, "diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", "HEAD", commit)
	if err != nil || len(changes) == 0 {
		return err
	}
	var names []string
	for change := range slices.Chunk(changes, 2) { // ":OLDMODE NEWMODE ...", and the path
		mode, name := strings.Fields(change[0])[1], change[1]
		inProject, isInside := b.inProject(name)
		if isDeleted := mode == "000000"; !isInside || !allowed(inProject) || !isDeleted && !git.Entry(mode).IsRegular() {
			return fmt.Errorf("the branch also changes %q", name)
		}
		names = append(names, name)
	}
	if err := b.refuseFilters(ctx, names); err != nil {
		return err
	}
	_, err = b.Output(ctx, "merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", commit)
	return err
}

// inProject turns a path from the top of the repository into one from the project's root.
func (b *Branch) inProject(name string) (string, bool) {
	if path.Clean(b.folder) == "." {
		return name, true
	}
	return strings.CutPrefix(name, b.folder+"/")
}

// refuseFilters keeps a checkout from starting a program on what others wrote.
func (b *Branch) refuseFilters(ctx context.Context, names []string) error {
	repo := b.Repo
	repo.Stdin = strings.Join(names, "\x00") + "\x00"
	answer, err := repo.Output(ctx, "check-attr", "-z", "--stdin", "filter")
	for words := range slices.Chunk(strings.Split(answer, "\x00"), 3) { // the path, "filter", and its value
		if len(words) == 3 && words[2] != "unspecified" && words[2] != "unset" {
			return fmt.Errorf("git would run a filter on %q", words[0])
		}
	}
	return err
}
