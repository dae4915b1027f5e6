package selection

import (
	"cmp"
	"math"

	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

// A hit is a decoded hit record, with what can be worked out from it alone.
type hit struct {
	candidate
	rawURL, q         string
	texts             [4]string // where the query's terms may be
	terms             terms.Set // of its query
	decodeErr, badURL error
}

// A hitDecoder decodes hit records. It shares nothing with the selector, so it can
// run ahead on another goroutine.
type hitDecoder struct {
	record stream.Hit
	// q is the last hit's query, which is usually the next one's too.
	q     string
	terms terms.Set
}

func newHitDecoder() *hitDecoder { return &hitDecoder{terms: terms.Distinctive("")} }

// decode returns the hit on a line, or nil for a line of another type.
func (s *hitDecoder) decode(line stream.Line) *hit {
	if line.Type != stream.TypeHit {
		return nil
	}
	s.record = stream.Hit{}
	found := &s.record
	if err := line.Decode(found); err != nil {
		return &hit{decodeErr: err}
	}
	h := &hit{rawURL: found.URL, q: found.Q}
	h.candidate, h.badURL = newCandidate(line, stream.Target{URL: found.URL, LocalFile: found.LocalFile, Trail: found.Trail}, stream.Secondary)
	if h.badURL != nil {
		return h
	}
	if found.Q != s.q {
		s.q, s.terms = found.Q, question.Terms(found.Q)
	}
	h.rank, h.terms = cmp.Or(found.Rank, math.MaxInt), s.terms
	h.texts = [...]string{found.Title, found.Snippet, found.Heading, found.URL}
	return h
}

// isOnTopic reports whether the hit has two of the query's terms, or half of them
// if that is fewer. The selector calls it, not the decoder, so that the two
// goroutines have about the same work.
func (h *hit) isOnTopic() bool {
	return h.terms.AtLeast(min(2, (len(h.terms.Stems)+1)/2), h.texts[:]...)
}
