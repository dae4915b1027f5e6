package secret

import (
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// allowedKeys returns the pages that the values of allow-secret name. A relative
// path may start at the working folder or at the project's root.
func allowedKeys(root string, names []string) map[string]bool {
	keys := map[string]bool{}
	for _, name := range names {
		if urls.IsWeb(name) || urls.IsFile(name) {
			keys[urls.Key(urls.Redact(name))] = true
			continue
		}
		keys[files.Named(root, name).URL] = true
		if !filepath.IsAbs(name) {
			keys[files.Named(root, filepath.Join(root, name)).URL] = true
		}
	}
	return keys
}

// allows reports whether the user has allowed a document by any of its URLs.
func (s *Scanner) allows(names ...string) bool {
	for _, url := range names {
		if s.allowed[urls.Key(url)] {
			return true
		}
	}
	return false
}

// nameOf returns what to call a document, in a form that allow-secret takes.
func nameOf(url string) string {
	if urls.IsFile(url) {
		return filepath.ToSlash(files.PathOf(url))
	}
	url, _, _ = strings.Cut(urls.Redact(url), "#")
	return url
}
