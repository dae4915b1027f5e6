// Package indexcache keeps the search index of a project's corpus, as a cache that
// follows the ledger.
//
// # Format
//
// research/.cache/index holds segments of package retrieval, and one file,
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

// Catalog searches the current capture of each page. It may be used from any goroutine.
type Catalog struct {
	dir    string
	unread func([]error)

	opening sync.Mutex
	edition *edition
}

// New returns the catalog of the project at dir, which reads nothing until the
// first search. It tells unread why captures had to be left out.
func New(dir string, unread func([]error)) *Catalog { return &Catalog{dir: dir, unread: unread} }

// Result is a passage, and where it is from.
type Result struct {
	index.Passage
	Page    Page
	Capture capture.Capture
	// Closeness is set only by a search by meaning.
	Closeness float64
}

// doubt is how much of the saved index is not taken on trust.
type doubt int

const (
	doubtNothing  doubt = iota
	doubtCaptures       // each is verified again
	doubtSegments       // each is built again
)

// Search returns the best passages for a query, best first: at most limit, and
// at most perPage from one page.
func (c *Catalog) Search(ctx context.Context, query string, limit, perPage int) ([]Result, error) {
	var failed *edition
	for level := doubtNothing; ; level++ {
		e, err := c.open(ctx, failed, level)
		if err != nil {
			return nil, err
		}
		results, err := e.search(query, limit, perPage)
		if err == nil {
			e.told.Do(func() { c.unread(e.problems) })
		}
		if err == nil || level == doubtSegments {
			return results, err
		}
		if failed = e; errors.Is(err, crcfile.ErrDamaged) {
			level = doubtSegments - 1
		}
	}
}

// open returns an edition other than the one that failed.
func (c *Catalog) open(ctx context.Context, failed *edition, level doubt) (*edition, error) {
	c.opening.Lock()
	defer c.opening.Unlock()
	if c.edition != failed {
		return c.edition, nil
	}
	f, err := openFolder(c.dir)
	if err != nil {
		return nil, err
	}
	var e *edition
	if level == doubtNothing {
		e = f.savedEdition()
	}
	if e == nil {
		if e, err = f.update(ctx, level); err != nil {
			return nil, err
		}
	}
	c.edition = e
	return e, nil
}

// An edition is the index of the corpus at one moment.
type edition struct {
	tree     corpus.Tree
	pages    *pageList
	parts    []index.Part
	problems []error
	told     sync.Once
}

func (e *edition) search(query string, limit, perPage int) ([]Result, error) {
	matches, err := index.New(e.parts, e.peek).Search(query, limit, perPage)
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

func (e *edition) peek(number int, read func(io.ReaderAt, int64) error) error {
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
