// Package index finds the passages of a set of documents that best answer
// a query.
//
// Passages are ranked by BM25F over their text, their headings and their
// document's title, and by BM25 of that document as a whole. docs/guide/search.md gives the whole score.
//
// # Format
//
// An index is a set of segments, which are the same bytes in memory and on
// disk. A segment is a file of package crcfile with these tables, whose records
// segment.go lays out: a header, documents, the weights of passages, their
// spans, the spans of headings, terms and postings. It holds no text: a passage
// is a place in its document.
//
// # Promises
//
// A passage is a verbatim slice of its document, and every word outside a
// heading is in exactly one passage (TestSplit). The same documents and query
// give the same results, however they are spread over segments and whatever
// else those hold (TestSegmentsDoNotShow). No bytes make the reader panic or
// hang (FuzzSegment).
package index

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// ErrChanged is the error for a text that is not the one that was indexed.
var ErrChanged = errors.New("a document changed after it was indexed")

// Part is a segment in an index.
type Part struct {
	*Segment
	// Numbers has each document's number in the index, or [Dropped].
	Numbers []int
}

// Dropped is the number of a document that counts for nothing.
const Dropped = -1

// OpenDocument calls read with a file that ends with a document's text. What is read
// only ranks that document, so it need not be verified.
type OpenDocument func(number int, read func(file io.ReaderAt, size int64) error) error

// Index ranks the passages of numbered documents. It may be searched from any goroutine.
type Index struct {
	parts        []Part
	openDocument OpenDocument
	passages     int
	documents    int
	// The mean number of words in a passage, and in a document.
	meanLength, meanWords float64
}

// New returns the index of these parts.
func New(parts []Part, peek OpenDocument) *Index {
	x, words := &Index{parts: parts, openDocument: peek}, 0
	for _, part := range parts {
		for i, doc := range part.documents {
			if part.Numbers[i] != Dropped {
				x.passages += doc.end - doc.first
				x.documents++
				words += doc.words
			}
		}
	}
	x.meanLength = float64(max(words, 1)) / float64(max(x.passages, 1))
	x.meanWords = float64(max(words, 1)) / float64(max(x.documents, 1))
	return x
}

// Build indexes, in memory, the documents numbered from 0 to count-1. It calls
// load once for each, from several goroutines.
func Build(ctx context.Context, count int, load func(number int) Document) (*Index, error) {
	var (
		texts   = make([]string, count)
		adding  sync.Mutex
		parts   []Part
		damaged error
	)
	err := WriteSegments(ctx, count, runtime.GOMAXPROCS(0), func(n int) (Document, bool) {
		doc := load(n)
		texts[n] = doc.Text
		return doc, true
	}, func(data []byte, numbers []int) {
		segment, err := OpenSegment(bytes.NewReader(data), int64(len(data)))
		adding.Lock()
		defer adding.Unlock()
		parts, damaged = append(parts, Part{segment, numbers}), errors.Join(damaged, err)
	})
	if err := errors.Join(err, damaged); err != nil {
		return nil, err
	}
	return New(parts, func(n int, read func(io.ReaderAt, int64) error) error {
		return read(strings.NewReader(texts[n]), int64(len(texts[n])))
	}), nil
}

// Match is the place of a passage that holds a term of the query.
type Match struct {
	// Document is the number of the document that it is in.
	Document int

	segment *Segment
	passage int // in the segment
	size    int // of the document
	outline []span
	score   float64
}

// In returns the passage, with every word of it taken from the document's text.
func (m Match) In(text string) (Passage, error) {
	if len(text) != m.size {
		return Passage{}, ErrChanged
	}
	return m.read(strings.NewReader(text), int64(len(text)))
}

func (m Match) read(file io.ReaderAt, size int64) (Passage, error) {
	text := io.NewSectionReader(file, size-int64(m.size), int64(m.size))
	pieces := make([]string, len(m.outline))
	for i, s := range m.outline {
		piece := make([]byte, s.length)
		if n, _ := text.ReadAt(piece, int64(s.start)); n < len(piece) {
			return Passage{}, ErrChanged
		}
		if pieces[i] = string(piece); i > 0 {
			pieces[i] = passage.Plain(pieces[i])
		}
	}
	slices.Reverse(pieces[1:])
	return Passage{
		Text: pieces[0], Start: m.outline[0].start, Heading: strings.Join(pieces[1:], headingSeparator),
		label: labelOf(pieces[0]), first: m.outline[0].first,
	}, nil
}
