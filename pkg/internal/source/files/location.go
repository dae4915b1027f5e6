package files

import (
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// locationOf returns the path from the project's root to a file. Where that would
// climb to the top of the disk, and so spell the absolute path, a hash stands for
// the file's top folder.
func locationOf(root, path string) string {
	top := topFolder(filepath.Dir(path))
	if relative, err := filepath.Rel(root, path); err == nil && (filepath.IsLocal(relative) || top == topFolder(root)) {
		return relative
	}
	relative, _ := Within(top, path)
	return filepath.Join(standIn(top), relative)
}

func standIn(top string) string { return filepath.Join("..", "@"+digest.Of(filepath.ToSlash(top))[:8]) }

// topFolder returns the first folder of an absolute path, or a user's home folder,
// so that no user's name is recorded.
func topFolder(dir string) string {
	disk := filepath.VolumeName(dir) + string(filepath.Separator)
	names, depth := strings.Split(strings.TrimPrefix(dir, disk), string(filepath.Separator)), 1
	if len(names) > 1 && (names[0] == "home" || names[0] == "Users") {
		depth = 2
	}
	return filepath.Join(disk, filepath.Join(names[:depth]...))
}

// PathAt returns the absolute path that a file's URL stands for in the project at
// root. The hash of a top folder is known only if one of the paths near is in it.
func PathAt(root, fileURL string, near ...string) string {
	path := filepath.Clean(PathOf(fileURL))
	for _, other := range near {
		for _, top := range []string{topFolder(other), topFolder(filepath.Dir(other))} {
			if rest, ok := Within(standIn(top), path); ok {
				return filepath.Join(top, rest)
			}
		}
	}
	return filepath.Join(root, path)
}

// Folder returns the absolute path under which [Walk] names the files of dir. A
// folder outside the project is known by its real path, however it was reached.
func Folder(root, dir string) string {
	dir = absolute(dir)
	if _, inProject := Within(root, dir); root != "" && !inProject {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return resolved
		}
	}
	return dir
}

// IsRelativeURL reports whether url is a file URL that a corpus may record.
func IsRelativeURL(url string) bool {
	return urls.IsFile(url) && filepath.IsLocal(WithoutClimb(PathOf(url)))
}

// IsOutside reports whether a file's URL leads out of the project.
func IsOutside(url string) bool { return IsRelativeURL(url) && !filepath.IsLocal(PathOf(url)) }

// WithoutClimb returns a path without the "../" at its start.
func WithoutClimb(path string) string {
	for strings.HasPrefix(filepath.ToSlash(path), "../") {
		path = path[len("../"):]
	}
	return path
}

// Version1URLs returns the URLs that version 1 may have given a file or folder
// outside the project, longest first. It named one from the parent of what the
// user typed.
func Version1URLs(url string) []string {
	var candidates []string
	for rest, more := WithoutClimb(strings.TrimPrefix(url, "file:")), IsOutside(url); more; _, rest, more = strings.Cut(rest, "/") {
		candidates = append(candidates, "file:"+rest)
	}
	return candidates
}
