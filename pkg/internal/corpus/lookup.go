package corpus

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
)

// Lookup answers as a [ledger.Index] of the whole ledger would, but reads only
// the entries that bear on each question.
type Lookup struct {
	chain *chain
	file  openFile
	// A batch's entries go at offset written, where they follow the bytes of after.
	written   int64
	after     string
	unwritten strings.Builder
	// err is the first read that failed. No answer since then can be used.
	err error
}

// ReadAt reads within one line of the ledger, written or not.
func (l *Lookup) ReadAt(p []byte, offset int64) (int, error) {
	if offset < l.written {
		return l.file.ReadAt(p, offset)
	}
	return strings.NewReader(l.unwritten.String()).ReadAt(p, offset-l.written)
}

func (l *Lookup) entries(keys ...string) []*ledger.Entry {
	text, err := l.chain.read(l, keys...)
	if l.err == nil {
		l.err = err
	}
	if text == "" {
		return nil
	}
	return ledger.Parse(text).Entries
}

// noEntries is only ever read.
var noEntries ledger.Index

// About returns an index that is right about one URL key, and where it redirects.
func (l *Lookup) About(key string) *ledger.Index {
	entries := l.entries(key)
	if len(entries) == 0 {
		return &noEntries
	}
	index := ledger.NewIndex(entries)
	if target := index.Target(key); target != key {
		return ledger.NewIndex(l.entries(key, target))
	}
	return index
}

// Redaction returns the entry that redacted a capture file, or nil.
func (l *Lookup) Redaction(file string) *ledger.Entry { return l.About(file).Redaction(file) }

// Has reports whether any entry has this op.
func (l *Lookup) Has(op ledger.Op) bool { return l.chain.Totals.Has(op) }

// History is the ledger of a project at one moment, for a reader that asks
// after single pages. Like a [Snapshot], it passes over what is damaged or
// unreadable, and stays open until the process ends.
type History struct {
	lookup   Lookup
	root     *os.Root
	evidence *rowLocator
	rows     io.ReaderAt
}

// OpenHistory reads what the cache lacks of the ledger at dir. It writes nothing.
func OpenHistory(dir string) (*History, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	h := &History{root: root}
	err = withReadLock(root, func() {
		c := new(chain)
		file, _ := openOrEmpty(root, project.Ledger)
		err := c.resume(root, file)
		if err == nil {
			err = c.eachChunk(file, func(text string) error {
				c.advance(text, ledger.Parse(text))
				return nil
			})
		}
		h.lookup = Lookup{chain: c, file: file, written: c.covered.Length, err: err}
	})
	return h, err
}

// About is [Lookup.About].
func (h *History) About(key string) (*ledger.Index, error) {
	index := h.lookup.About(key)
	return index, h.lookup.err
}

// IDOf returns the id that EVIDENCE.md has for a page's newest capture, or else the ledger's.
func (h *History) IDOf(newest *ledger.Entry) (id string, err error) {
	if h.evidence == nil {
		h.evidence = &rowLocator{schema: table.Evidence}
		if lockErr := withReadLock(h.root, func() {
			h.rows, _ = openOrEmpty(h.root, project.Evidence)
			err = h.evidence.catchUp(h.root, h.rows)
		}); lockErr != nil {
			return "", lockErr
		} else if err != nil {
			return "", err
		}
	}
	id, err = h.evidence.idOf(h.rows, newest)
	return cmp.Or(id, newest.ID), err
}
