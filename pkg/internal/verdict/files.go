package verdict

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/capture"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/digest"
	"github.com/citekit/citekit/pkg/internal/original"
	"github.com/citekit/citekit/pkg/internal/parallel"
	"github.com/citekit/citekit/pkg/internal/quote"
)

// storedFile is a file that the corpus names.
type storedFile struct {
	path   string
	err    error
	sha256 string
	// vouchedFor says that an entry with this very hash has been listed.
	vouchedFor bool
}

func (f *storedFile) isMissing() bool { return errors.Is(f.err, fs.ErrNotExist) }
func (f *storedFile) isOutside() bool { return errors.Is(f.err, corpus.ErrOutside) }

func (f *storedFile) isUnreadable() bool { return f.err != nil && !f.isMissing() && !f.isOutside() }

// cause is an error about a file, without the file's name.
func cause(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		return named.Err
	}
	return err
}

// captureFile is what the rules need of a capture. Each is read once, and its
// body is let go, so that memory does not grow with the size of the pages.
type captureFile struct {
	storedFile
	head      frontMatter
	bodyBytes int
	rows      []*evidence
	// confirmedAt is when a fetch last found the same text, or "".
	confirmedAt  string
	renderNotice string // sought only in a cited capture
}

// frontMatter is the fields of a capture that rules read.
type frontMatter struct {
	URL, Retrieved, StatusCode, Transport, Completeness, Omitted, Title, Published string

	hasCommand bool
}

func frontMatterOf(c capture.Capture) frontMatter {
	own := strings.Clone
	return frontMatter{
		own(c.URL), own(c.Retrieved), own(c.StatusCode), own(c.Transport), own(c.Completeness), own(c.Omitted), own(c.Title), own(c.Published),
		c.Command != "",
	}
}

func (s *subject) readCaptures() {
	parallel.Each(s.captureList, func(file *captureFile) {
		if s.removed[file.path] != nil {
			file.err = errRedacted
			return
		}
		// A capture is garbage as soon as it is examined, so one buffer serves them all.
		file.err = corpus.Peek(s.Tree, file.path, capture.MaxBytes, func(text string) { s.examine(file, text) })
	})
}

// examine must keep no part of text.
func (s *subject) examine(file *captureFile, text string) {
	c := capture.Parse(text)
	body := c.Body
	file.sha256, file.bodyBytes, file.head = digest.Of(text), len(body), frontMatterOf(c)
	s.searchQuotes(file, body)
	if slices.ContainsFunc(file.rows, func(e *evidence) bool { return e.cited }) {
		file.renderNotice = findRenderNotice(body)
	}
}

func (s *subject) searchQuotes(file *captureFile, body string) {
	text := quote.NewFinder(body)
	source := sync.OnceValue(func() original.Original { return original.Open(s.Tree, file.rows[0].fetch) })
	for _, row := range file.rows {
		for i := range row.quotes {
			q := &row.quotes[i]
			switch q.Match = text.Find(q.Quote); {
			case q.Found && s.Deep:
				confirmed, err := source().Confirms(q.Quote)
				q.notInOriginal, q.originalErr = !confirmed && err == nil, err
			case !q.Found:
				if q.Match = source().Shows(q.Quote); q.Found {
					q.outsideMain = true
				} else {
					q.nearest = strings.Clone(quote.Nearest(body, q.Quote))
				}
			}
			q.Negation = strings.Clone(q.Negation)
		}
	}
}

func (s *subject) hashOriginals() map[string]*storedFile {
	originals, files := make(map[string]*storedFile, len(s.Originals)), make([]*storedFile, 0, len(s.Originals))
	for _, entry := range s.storing() {
		if entry.Source != "" && originals[entry.Source] == nil {
			file := &storedFile{path: entry.Source}
			originals[file.path], files = file, append(files, file)
		}
	}
	parallel.Each(files, func(file *storedFile) {
		opened, size, err := s.Tree.Open(file.path)
		if file.err = err; err == nil {
			defer opened.Close()
			file.sha256, file.err = digest.Read(io.LimitReader(opened, size))
		}
	})
	return originals
}
