package merge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/git"
)

// differing returns those of the paths that are not on disk as a commit has them.
func (b *branches) differing(ctx context.Context, c commit, paths []string) ([]string, error) {
	listed, err := b.Paths(ctx, "diff", "--name-only", "--no-renames", "-z", c.Commit, "--")
	slices.Sort(listed)
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, isListed := slices.BinarySearch(listed, path)
		return !isListed && (c.tree[path] != "" || !exists(filepath.Join(b.Dir, path)))
	}), err
}

// undoGitMerge puts back what an interrupted git merge had changed. It leaves the
// edits that were there before, and refuses if there are newer ones.
func (b *branches) undoGitMerge(ctx context.Context, last journal) (err error) {
	base, ours, theirs := commit{}, commit{}, commit{}
	ours.Commit, theirs.Commit = last.Ours, last.Theirs
	if base.Commit, err = b.Line(ctx, "merge-base", ours.Commit, theirs.Commit); err != nil {
		return err
	}
	for _, c := range []*commit{&base, &ours, &theirs} {
		if c.tree, err = b.FilesAt(ctx, c.Commit); err != nil {
			return err
		}
	}
	paths := slices.DeleteFunc(theirs.tree.Changes(ours.tree), func(path string) bool {
		return slices.ContainsFunc(last.Edited, func(edited []byte) bool { return string(edited) == path })
	})
	written, err := b.differing(ctx, ours, paths)
	if err != nil {
		return err
	}
	if err := b.refuseNewText(ctx, written, base.tree, ours.tree, theirs.tree); err != nil {
		return err
	}
	for _, name := range []string{"MERGE_MODE", git.MergeHead, "MERGE_MSG", "AUTO_MERGE"} {
		if err := removeIfThere(b.inGitDir(name)); err != nil {
			return err
		}
	}
	return b.restore(ctx, ours, paths, written)
}

// restore gives paths their entries of a commit in the index, and the written ones their content on disk.
func (b *branches) restore(ctx context.Context, c commit, paths, written []string) error {
	var entries, files strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&entries, "0 %s\t%s\x00", strings.Repeat("0", len(c.Commit)), path) // drops every stage
	}
	for _, path := range paths {
		if c.tree[path] != "" {
			fmt.Fprintf(&entries, "%s\t%s\x00", c.tree[path], path)
		}
	}
	for _, path := range written {
		file := filepath.Join(b.Dir, path)
		if c.tree[path] != "" {
			files.WriteString(path + "\x00")
		} else if info, err := os.Lstat(file); err == nil && !info.IsDir() {
			if err := os.Remove(file); err != nil {
				return err
			}
		}
	}
	repo := b.Repo
	repo.Stdin = entries.String()
	if _, err := repo.Output(ctx, "update-index", "-z", "--index-info"); err != nil {
		return err
	}
	repo.Stdin = files.String()
	_, err := repo.Output(ctx, "checkout-index", "--force", "--index", "-z", "--stdin")
	return err
}

var conflictMarker = regexp.MustCompile(`^(?:<{7}|\|{7}|={7}|>{7})`)

// refuseNewText tells git's work from a person's. Git writes only conflict markers
// and lines that the commits have, of which the last may be cut short.
func (b *branches) refuseNewText(ctx context.Context, paths []string, base, ours, theirs git.Files) (err error) {
	blobs, err := b.OpenBlobs(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, blobs.Close()) }()
	mayBeRenamed := slices.DeleteFunc(theirs.Changes(ours), func(path string) bool {
		return base[path] == "" || ours[path] != "" && theirs[path] != ""
	})
	linesOf := func(paths ...string) map[string]bool {
		lines := map[string]bool{}
		for _, path := range paths {
			for _, entry := range []git.Entry{base[path], ours[path], theirs[path]} {
				if entry.IsRegular() {
					data, _ := blobs.Read(entry) // Close reports it
					for line := range bytes.Lines(data) {
						lines[string(bytes.TrimRight(line, "\r\n"))] = true
					}
				}
			}
		}
		return lines
	}
	for _, path := range paths {
		file := filepath.Join(b.Dir, path)
		if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if hasNewLine(string(data), linesOf(path)) && hasNewLine(string(data), linesOf(append(mayBeRenamed, path)...)) && !b.isStoredAs(ctx, path, theirs[path]) {
			return failure.New("uncommitted-changes", "%s was edited after a merge was interrupted, so nothing was merged", path).
				WithRemedy("move that file out of the repository, run the same command again, and then repeat your edit")
		}
	}
	return nil
}

// isStoredAs recognises a file that a filter, such as Git LFS, has rewritten on its way to the disk.
func (b *branches) isStoredAs(ctx context.Context, path string, entry git.Entry) bool {
	id, err := b.Line(ctx, "hash-object", "--", path)
	return err == nil && strings.HasSuffix(string(entry), " "+id)
}

func hasNewLine(text string, known map[string]bool) bool {
	for whole := range strings.Lines(text) {
		line := strings.TrimRight(whole, "\r\n")
		if !known[line] && !conflictMarker.MatchString(line) && (strings.HasSuffix(whole, "\n") || !startsAny(line, known)) {
			return true
		}
	}
	return false
}

func startsAny(start string, lines map[string]bool) bool {
	for line := range lines {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	return strings.Trim(start, "<|=>") == ""
}
