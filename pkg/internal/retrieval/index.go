// Package retrieval finds the passages of a set of documents that best answer
// a query.
//
// Passages are ranked by BM25F over their text, their headings and their
// document's title. docs/search.md gives the whole score.
//
// # Promises
//
// A passage is a verbatim slice of its document, and every word outside a
// heading is in exactly one passage (TestSplit). The same documents and query
// give the same order, however the work of indexing was shared.
package retrieval

import (
	"context"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/citekit/citekit/pkg/internal/passage"
	"github.com/citekit/citekit/pkg/internal/terms"
)

// Document is a text to search, in Markdown or plain.
type Document struct {
	Title, Text string
}

// Index holds documents in memory. It may be searched from any goroutine.
type Index struct {
	shards     []*shard
	passages   int
	meanLength float64
}

// Build indexes the documents numbered from 0 to count-1. It calls load once
// for each, from several goroutines. It fails only when ctx ends.
func Build(ctx context.Context, count int, load func(number int) Document) (*Index, error) {
	var (
		index   Index
		taken   atomic.Int64
		workers sync.WaitGroup
	)
	for range min(count, runtime.GOMAXPROCS(0)) {
		s := &shard{byStem: map[string]*postings{}, byWord: map[string]*postings{}}
		index.shards = append(index.shards, s)
		workers.Go(func() {
			for n := int(taken.Add(1)) - 1; n < count && ctx.Err() == nil; n = int(taken.Add(1)) - 1 {
				s.add(n, load(n))
			}
			s.byWord = nil
		})
	}
	workers.Wait()
	words := 0
	for _, s := range index.shards {
		index.passages += len(s.entries)
		words += s.words
	}
	index.meanLength = float64(max(words, 1)) / float64(max(index.passages, 1))
	return &index, ctx.Err()
}

// A shard is the documents that one goroutine indexed, which needs no lock.
type shard struct {
	entries []entry
	words   int
	byStem  map[string]*postings
	// byWord stems each spelling once. A common word has nil.
	byWord map[string]*postings
}

type entry struct {
	Passage
	document  int32
	length    int32 // in words that are not common
	substance float32
}

type field int

const (
	inText field = iota
	inHeading
	inTitle
	fields
)

// A posting counts one term in each field of one passage.
type posting struct {
	entry  int32
	counts [fields]uint8
}

type postings struct {
	list []posting
	// spread is how many passages have the term in their own text. A title
	// that every passage inherits must not make its words look common.
	spread int
}

func (s *shard) add(number int, doc Document) {
	title, _ := passage.Clip(doc.Title, enough)
	for _, p := range Split(doc.Text) {
		s.count(title, inTitle)
		s.count(withoutTitle(p.Heading, title), inHeading)
		s.count(p.label, inHeading)
		length := s.count(passage.WithoutLinks(p.Text), inText)
		s.entries = append(s.entries, entry{p, int32(number), int32(length), float32(substance(p))})
		s.words += length
	}
}

// withoutTitle keeps a first heading that repeats the title from counting twice.
func withoutTitle(path, title string) string {
	if first, rest, _ := strings.Cut(path, headingSeparator); strings.EqualFold(first, title) {
		return rest
	}
	return path
}

// count posts the words of text to the passage that is about to be appended,
// and returns how many there were.
func (s *shard) count(text string, in field) int {
	words := 0
	for word := range terms.Words(text) {
		if term := s.postingsOf(word); term != nil {
			term.post(int32(len(s.entries)), in)
			words++
		}
	}
	for name := range identifiers(text) {
		s.postingsOf(name).post(int32(len(s.entries)), in)
	}
	return words
}

func (p *postings) post(entry int32, in field) {
	if n := len(p.list); n == 0 || p.list[n-1].entry != entry {
		p.list = append(p.list, posting{entry: entry})
	}
	count := &p.list[len(p.list)-1].counts[in]
	if *count == 0 && in == inText {
		p.spread++
	}
	*count = min(*count, math.MaxUint8-1) + 1
}

func (s *shard) postingsOf(word string) *postings {
	term, known := s.byWord[word]
	if known {
		return term
	}
	word = strings.Clone(word) // or the key would keep its whole text alive
	if !terms.IsCommon(word) {
		stem := terms.Stem(word)
		if term = s.byStem[stem]; term == nil {
			term = new(postings)
			s.byStem[stem] = term
		}
	}
	s.byWord[word] = term
	return term
}
