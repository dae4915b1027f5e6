package verdict

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/capture"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/digest"
	"github.com/citekit/citekit/pkg/internal/original"
	"github.com/citekit/citekit/pkg/internal/quote"
)

// storedFile is a file that the corpus names.
type storedFile struct {
	path   string
	err    error
	sha256 string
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
	head      capture.Capture // with no Body
	bodyBytes int
	rows      []*evidence
	// confirmedAt is when a fetch last found the same text, or "".
	confirmedAt  string
	renderNotice string // sought only in a cited capture
}

func (s *subject) readCaptures() {
	inParallel(s.captures, func(file *captureFile) {
		if s.removed[file.path] != nil {
			file.err = errRedacted
			return
		}
		var text string
		if text, file.err = corpus.ReadFile(s.Tree, file.path, capture.MaxBytes); file.err != nil {
			return
		}
		body := capture.Parse(text).Body
		file.sha256, file.bodyBytes = digest.Of(text), len(body)
		file.head = capture.Parse(strings.Clone(text[:len(text)-len(body)]))
		s.searchQuotes(file, body)
		if slices.ContainsFunc(file.rows, func(e *evidence) bool { return e.cited }) {
			file.renderNotice = findRenderNotice(body)
		}
	})
}

func (s *subject) searchQuotes(file *captureFile, body string) {
	var text *quote.Text
	var source original.Original
	for _, row := range file.rows {
		for i := range row.quotes {
			if text == nil {
				text, source = new(quote.Prepare(body)), original.Open(s.Tree, row.fetch)
			}
			q := &row.quotes[i]
			switch q.Match = text.Find(q.Quote); {
			case q.Found && s.Deep:
				confirmed, err := source.Confirms(q.Quote)
				q.notInOriginal, q.originalErr = !confirmed && err == nil, err
			case !q.Found:
				if q.Match = source.Shows(q.Quote); q.Found {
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
	originals := map[string]*storedFile{}
	for _, entry := range s.storing() {
		if entry.Source != "" {
			originals[entry.Source] = cmp.Or(originals[entry.Source], &storedFile{path: entry.Source})
		}
	}
	inParallel(originals, func(file *storedFile) {
		opened, _, err := s.Tree.Open(file.path)
		if file.err = err; err == nil {
			defer opened.Close()
			file.sha256, file.err = digest.Read(opened)
		}
	})
	return originals
}

func inParallel[F any](files map[string]F, examine func(F)) {
	queue := make(chan F, 64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for file := range queue {
				examine(file)
			}
		})
	}
	for file := range maps.Values(files) {
		queue <- file
	}
	close(queue)
	workers.Wait()
}
