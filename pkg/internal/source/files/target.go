package files

import (
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// Target returns the page that a line of input names: a URL, or a path that
// starts with "/", "./" or "../". It does not touch the file, since input has
// no right to it.
func Target(root, typed string) (stream.Target, error) {
	if LooksLikePath(typed) {
		file := Named(root, typed)
		return stream.Target{URL: file.URL, LocalFile: stream.LocalFile{Path: file.Path}}, nil
	}
	url, err := urls.Typed(typed)
	return stream.Target{URL: url}, err
}
