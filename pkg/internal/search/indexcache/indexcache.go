// Package indexcache keeps the search index of a project's corpus, as a cache that
// follows the ledger.
//
// # Format
//
// research/.cache/index holds segments of package index, and one file,
// "pages", that says which of their documents are current. It has a stamp of
// the ledger and the evidence table, and while that fits, neither is parsed.
// When it does not, only the captures that no segment holds are indexed.
//
// # Promises
//
// Results are those of an index built afresh, whatever was deleted, cut short
// or overwritten in the folder (TestFollowsCorpus), and whether or not it can be
// written. Every word of a result is read from a capture that has just been
// compared with its hash in the ledger. A capture that was altered after it was
// indexed still counts towards how rare a word is, until a search reaches it.
//
// Files are never changed, only renamed into place and deleted, and a search
// holds its own open. So searches need no lock against each other.
package indexcache

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/search/crcfile"
	"github.com/citekit/citekit/pkg/internal/search/index"
)

// Cache searches the current capture of each page. It may be used from any goroutine.
type Cache struct {
	dir          string
	onUnreadable func([]error)

	opening sync.Mutex
	loaded  *loadedIndex
}

// New returns the catalog of the project at dir, which reads nothing until the
// first search. It tells unread why captures had to be left out.
func New(dir string, unread func([]error)) *Cache { return &Cache{dir: dir, onUnreadable: unread} }

// Result is a passage, and where it is from.
type Result struct {
	index.Passage
	Page    Page
	Capture capture.Capture
	// Closeness is set only by a search by meaning.
	Closeness float64
}

// rebuildLevel says how much of the saved index is checked or built again. It rises
// after each failed search.
type rebuildLevel int

const (
	reuseAll        rebuildLevel = iota
	verifyCaptures               // each is verified again
	rebuildSegments              // each is built again
)

// Search returns the best passages for a query, best first: at most limit, and
// at most perPage from one page.
func (c *Cache) Search(ctx context.Context, query string, limit, perPage int) ([]Result, error) {
	var failed *loadedIndex
	for level := reuseAll; ; level++ {
		e, err := c.open(ctx, failed, level)
		if err != nil {
			return nil, err
		}
		results, err := e.search(query, limit, perPage)
		if err == nil {
			e.reported.Do(func() { c.onUnreadable(e.problems) })
		}
		if err == nil || level == rebuildSegments {
			return results, err
		}
		if failed = e; errors.Is(err, crcfile.ErrDamaged) {
			level = rebuildSegments - 1
		}
	}
}

// open returns an index other than the one that failed.
func (c *Cache) open(ctx context.Context, failed *loadedIndex, level rebuildLevel) (*loadedIndex, error) {
	c.opening.Lock()
	defer c.opening.Unlock()
	if c.loaded != failed {
		return c.loaded, nil
	}
	f, err := openFolder(c.dir)
	if err != nil {
		return nil, err
	}
	var e *loadedIndex
	if level == reuseAll {
		e = f.loadSaved()
	}
	if e == nil {
		if e, err = f.update(ctx, level); err != nil {
			return nil, err
		}
	}
	c.loaded = e
	return e, nil
}

// A loadedIndex is the index of the corpus at one moment.
type loadedIndex struct {
	tree     corpus.Tree
	pages    *pageList
	parts    []index.Part
	problems []error
	reported sync.Once
}

func (e *loadedIndex) search(query string, limit, perPage int) ([]Result, error) {
	matches, err := index.New(e.parts, e.openDocument).Search(query, limit, perPage)
	if err != nil {
		return nil, err
	}
	results, places := make([]Result, len(matches)), map[int][]int{}
	for i, m := range matches {
		places[m.Document] = append(places[m.Document], i)
	}
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for number, own := range places {
		reading.Go(func() error {
			page, err := e.pages.at(number)
			if err != nil {
				return err
			}
			captured, err := page.read(e.tree)
			for _, i := range own {
				if results[i] = (Result{Page: page, Capture: captured}); err == nil {
					results[i].Passage, err = matches[i].In(captured.Body)
				}
			}
			return err
		})
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}

func (e *loadedIndex) openDocument(number int, read func(io.ReaderAt, int64) error) error {
	page, err := e.pages.at(number)
	if err != nil {
		return err
	}
	file, size, err := openAt(e.tree, page.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return read(file, size)
}
