package selection

import (
	"cmp"
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/stream"
)

func (s *selector) takeQuery(line stream.Line) error {
	var record stream.Query
	if err := line.Decode(&record); err != nil {
		return err
	}
	if err := cmp.Or(s.endGroup(), s.makeRoom()); err != nil {
		return err
	}
	s.queries.declare(record)
	return s.call.Out.Pass(line)
}

// A hit is a line of that type, with all that can be known of it in isolation.
type hit struct {
	stream.Hit
	candidate      *candidate
	broken, badURL error
}

// readHit returns nil for any other line.
func readHit(line stream.Line) *hit {
	if line.Type != stream.TypeHit {
		return nil
	}
	h := new(hit)
	if h.broken = line.Decode(&h.Hit); h.broken == nil {
		h.candidate, h.badURL = newCandidate(line, stream.Target{URL: h.URL, LocalFile: h.LocalFile, Trail: h.Trail}, stream.Secondary)
	}
	return h
}

func (s *selector) takeHit(line stream.Line, h *hit) error {
	switch {
	case h.broken != nil:
		return h.broken
	case h.badURL != nil:
		return s.refuse(line, h.URL, h.badURL)
	}
	c := h.candidate
	if admitted, err := s.admit(c); !admitted {
		return err
	}
	q, err := s.queryOf(h.Q)
	if err != nil {
		return err
	}
	preferred := slices.ContainsFunc(q.scopes, func(scope address.Scope) bool { return scope.Holds(c.target.URL) })
	if !preferred && !q.isOnTopic(&h.Hit) {
		return s.skip(c, stream.Skip{Reason: "off-topic"})
	}
	if c.score, err = s.score(c, q, preferred); err != nil {
		return err
	}
	c.rank = cmp.Or(h.Rank, math.MaxInt)
	return s.hold(q, c)
}

// queryOf returns the query that a hit answers.
func (s *selector) queryOf(text string) (*query, error) {
	if s.queries.recent[text] == nil {
		if err := s.makeRoom(); err != nil {
			return nil, err
		}
	}
	q, err := s.queries.find(text)
	s.queries.prepare(q)
	return q, err
}

// isOnTopic asks for two of the query's terms, or half of them if that is fewer.
func (q *query) isOnTopic(hit *stream.Hit) bool {
	return q.terms.AtLeast(min(2, (len(q.terms.Stems)+1)/2), hit.Title, hit.Snippet, hit.Heading, hit.URL)
}

func (s *selector) score(c *candidate, q *query, preferred bool) (float64, error) {
	switch {
	case s.rules.score != nil:
		return s.rules.scoreOf(c.line)
	case preferred:
		return preferredStanding + s.hosts.standing(c.target.URL, q.terms), nil
	}
	return s.hosts.standing(c.target.URL, q.terms), nil
}
