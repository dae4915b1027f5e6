// Package files names, lists and opens documents on this machine.
//
// A file's URL is "file:" and its path from the project's root. So two files never
// share one, and a corpus holds no absolute path. Outside a project the path
// starts at the parent of what the user named.
package files

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/stream"
)

// File is a local document.
type File struct {
	URL  string
	Path string // absolute
}

// Locate returns the fields that lead later stages to the file. The hash is
// left out of a file that cannot be read or is too large to fetch; fetch will
// say why.
func (f File) Locate() stream.LocalFile {
	const largestHashed = 256 << 20
	located := stream.LocalFile{Path: f.Path}
	if info, err := os.Stat(f.Path); err != nil || !info.Mode().IsRegular() || info.Size() > largestHashed {
		return located
	}
	if file, err := os.Open(f.Path); err == nil {
		defer file.Close()
		located.FileSHA256, _ = digest.Read(file)
	}
	return located
}

// Named returns the file that a user named. The project's root may be "".
func Named(root, path string) File {
	path = absolute(path)
	return name(root, path, path)
}

// IsPath reports whether an argument names a file rather than a URL.
func IsPath(arg string) bool {
	if strings.Contains(arg, "://") {
		return false
	}
	_, err := os.Lstat(arg)
	return err == nil || LooksLikePath(arg) || IsDocument(arg) && !strings.ContainsAny(arg, "/:")
}

// LooksLikePath reports whether text can only be a path, by its spelling.
func LooksLikePath(text string) bool {
	text = filepath.ToSlash(text)
	return filepath.IsAbs(text) || strings.HasPrefix(text, "/") || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../")
}

// name returns the file at path, which is at or under what the user named.
func name(root, named, path string) File {
	if root != "" {
		return File{URL: URLOf(locationOf(root, path)), Path: path}
	}
	relative, _ := Within(filepath.Dir(named), path)
	return File{URL: URLOf(relative), Path: path}
}

// URLOf returns the URL of a relative path.
func URLOf(relative string) string { return "file:" + escape(filepath.ToSlash(relative)) }

// escape encodes only what would end or change a URL, or be lost in JSON, so
// names stay readable.
func escape(path string) string {
	var escaped strings.Builder
	for path != "" {
		r, size := utf8.DecodeRuneInString(path)
		if r <= ' ' || r == utf8.RuneError || strings.ContainsRune("%#?|<>\x7f", r) {
			escaped.WriteString(url.PathEscape(path[:size]))
		} else {
			escaped.WriteString(path[:size])
		}
		path = path[size:]
	}
	return escaped.String()
}

// PathOf returns the path that a file URL spells, relative or absolute.
func PathOf(fileURL string) string {
	path, _, _ := strings.Cut(fileURL[len("file:"):], "#")
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		path = strings.TrimPrefix(rest, "localhost")
	}
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	if path = filepath.FromSlash(path); len(path) > 1 && filepath.VolumeName(path[1:]) != "" {
		return path[1:] // file:///C:/x
	}
	return path
}

// Within returns the path from dir to path, and reports whether that stays in dir.
func Within(dir, path string) (relative string, ok bool) {
	if dir == "" {
		return "", false
	}
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// absolute resolves links in the folders above path, as the project's root has
// them resolved, but keeps the last name as the user typed it.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}
