// Package usercopy reads the flags that make a file of the user's stand for a URL.
package usercopy

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// Copy is a file that stands for a web page.
type Copy struct {
	URL  string
	Path string // absolute
}

// New checks that url is on the web and that path is a file.
func New(url, path string) (Copy, error) {
	typed, err := urls.Typed(url)
	if err != nil || !urls.IsWeb(typed) {
		return Copy{}, failure.New("bad-url", "a copy stands for an http or https URL, and %q is not one", urls.Redact(url)).
			WithRemedy("give the address that the copy was saved from")
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return Copy{}, failure.New("file-not-found", "there is no file %q", path).WithRemedy("check the path")
	case err != nil:
		return Copy{}, failure.New("file-unreadable", "%q: %v", path, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return Copy{}, failure.New("not-a-file", "%q is not a regular file", path).WithRemedy("name the saved page itself")
	}
	page, _, _ := strings.Cut(typed, "#")
	return Copy{URL: page, Path: files.Named("", path).Path}, nil
}

// Target asks for the copy in place of its page.
func (c Copy) Target() stream.Target {
	return stream.Target{URL: c.URL, LocalFile: stream.LocalFile{Path: c.Path, Supplied: true}}
}

// AsFlag returns --as, for a command whose argument is the file.
func AsFlag() cli.Flag {
	return &cli.StringFlag{Name: "as", Usage: "`URL`: the one file named is your copy of this page, which is not asked for", OnlyOnce: true}
}

// As returns the copy that --as and a command's arguments name.
func As(url string, args []string) (Copy, error) {
	if len(args) != 1 {
		return Copy{}, failure.New(failure.Usage, "--as goes with exactly one file").WithRemedy("write FILE --as URL")
	}
	return New(url, args[0])
}

// SourceFlag returns --source, for a command that reads reports.
func SourceFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "source", Usage: "`URL=FILE`: read your copy in place of this page"}
}

// Parse reads the values of --source.
func Parse(pairs []string) ([]Copy, error) {
	var copies []Copy
	for _, pair := range pairs {
		c, err := parsePair(pair)
		if err != nil {
			return nil, err
		}
		switch i := slices.IndexFunc(copies, func(other Copy) bool { return urls.Key(other.URL) == urls.Key(c.URL) }); {
		case i < 0:
			copies = append(copies, c)
		case copies[i].Path != c.Path:
			return nil, failure.New(failure.Usage, "--source gives two files for %s", urls.Redact(c.URL)).WithRemedy("keep one of them")
		}
	}
	return copies, nil
}

// parsePair splits at the last "=" that a file follows, since both a URL and a
// file's name may hold one.
func parsePair(pair string) (Copy, error) {
	last := strings.LastIndexByte(pair, '=')
	if last < 0 {
		return Copy{}, failure.New(failure.Usage, "--source %q names no file", urls.Redact(pair)).WithRemedy("write --source URL=FILE")
	}
	for at := last; at >= 0; at = strings.LastIndexByte(pair[:at], '=') {
		path := expandHome(pair[at+1:])
		if _, err := os.Stat(path); err == nil {
			return New(pair[:at], path)
		}
	}
	return New(pair[:last], pair[last+1:])
}

// expandHome expands "~/", which a shell leaves alone in the middle of a word.
func expandHome(path string) string {
	rest, ok := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); ok && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}
