package gate

import (
	"context"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/githook"
	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/sys/realpath"
)

// location is a file that an agent would write, and what surrounds it.
type location struct {
	file string
	// root is the project that gates the file, or "". top is a folder that holds both.
	root, top string
	// hooksDir is that of the file's repository, or "".
	hooksDir string
}

// locate finds the nearest project above a file, or else the one that its repository's hook gates.
func locate(ctx context.Context, file string) (location, error) {
	at := location{file: file, root: nearest(file, project.IsAt)}
	at.top = at.root
	top := nearest(file, isRepository)
	// Most edits lie in their project and are not to a hook, so git need not be asked.
	if top == "" || at.root != "" && !at.isNamedAsHook() {
		return at, nil
	}
	worktree, err := git.Open(ctx, top)
	if git.IsNoRepository(err) {
		return at, nil
	} else if err != nil {
		return at, err
	}
	at.hooksDir = worktree.HooksDir
	status, err := githook.InspectDir(worktree.HooksDir)
	if root := filepath.Join(top, status.Project); at.root == "" && status.Installed && project.IsAt(root) {
		at.root, at.top = root, top
	}
	return at, err
}

func (l location) isNamedAsHook() bool {
	name := filepath.Base(l.file)
	return githook.IsHookName(name)
}

// isHook reports whether the file is where a project's gate goes, or is part of one anywhere.
func (l location) isHook() bool {
	if !l.isNamedAsHook() {
		return false
	}
	dir := filepath.Dir(l.file)
	status, err := githook.InspectDir(dir)
	return err == nil && status.Installed || l.root != "" && strings.EqualFold(dir, l.hooksDir)
}

func (l location) isCode() bool {
	name, _ := realpath.Within(l.top, l.file)
	folder, _ := realpath.Within(l.top, l.root)
	return isCode(name, folder, strings.EqualFold)
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// nearest returns the first folder above file that matches, or "".
func nearest(file string, matches func(dir string) bool) string {
	for dir := range ancestors(file) {
		if matches(dir) {
			return dir
		}
	}
	return ""
}

// ancestors yields the folders that hold file, the nearest first.
func ancestors(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := filepath.Dir(file); dir != file && yield(dir); {
			file, dir = dir, filepath.Dir(dir)
		}
	}
}
