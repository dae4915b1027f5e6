package selection

import (
	"cmp"
	"slices"

	"github.com/citekit/citekit/pkg/stream"
)

// What may wait in memory, in bytes.
const (
	maxHeldHitBytes     = 8 << 20
	maxRecentQueryBytes = 4 << 20
)

// hold keeps a hit until its query's turn.
func (s *selector) hold(q *query, c *candidate) error {
	const overhead = 500
	if len(q.hits) == 0 || s.heldBytes >= 2*maxHeldHitBytes { // too many of one query to rank at once
		if err := s.endGroup(); err != nil {
			return err
		}
	}
	if len(q.hits) == 0 {
		s.waiting = append(s.waiting, q)
	}
	q.hits = append(q.hits, c)
	s.heldBytes += overhead + len(c.line.Raw) + len(c.target.URL)
	return nil
}

// endGroup is called when one query's hits have ended.
func (s *selector) endGroup() error {
	if s.budget.Set && s.heldBytes < maxHeldHitBytes {
		return nil
	}
	return s.flushHits()
}

// flushHits frees the hits in memory: under a budget it spills them, and otherwise
// decides them.
func (s *selector) flushHits() error {
	if s.budget.Set {
		return s.spillHits()
	}
	return s.decideHits()
}

// spillQueriesIfFull moves the queries to disk if they are over their limit. Call
// it before a query comes into memory.
func (s *selector) spillQueriesIfFull() error {
	if !s.queries.isOverLimit() {
		return nil
	}
	return cmp.Or(s.flushHits(), s.queries.trim())
}

func (q *query) sortHits() {
	slices.SortStableFunc(q.hits, func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.rank, b.rank)) })
}

func (s *selector) spillHits() error {
	for _, q := range s.waiting {
		q.sortHits()
		if err := s.overflow.put(q); err != nil {
			return err
		}
		q.hits = nil
	}
	s.waiting, s.heldBytes = nil, 0
	return nil
}

// decideHits lets the waiting queries take their best remaining hit in turn.
func (s *selector) decideHits() error {
	if !s.overflow.isEmpty() {
		if err := s.spillHits(); err != nil {
			return err
		}
		return s.overflow.rotate(s.takeSpilledTurn)
	}
	for _, q := range s.waiting {
		q.sortHits()
	}
	for s.heldBytes = 0; len(s.waiting) > 0; {
		for _, q := range s.waiting {
			if err := s.takeTurn(q); err != nil {
				return err
			}
		}
		s.waiting = slices.DeleteFunc(s.waiting, func(q *query) bool { return q.hits == nil })
	}
	return nil
}

func (s *selector) takeTurn(q *query) (err error) {
	for placed := false; !placed && err == nil && len(q.hits) > 0; q.hits = q.hits[1:] {
		placed, err = s.fillSlot(q, q.hits[0])
	}
	if len(q.hits) == 0 {
		q.hits = nil // frees the decided ones
	}
	return err
}

func (s *selector) takeSpilledTurn(g *spilledGroup) error {
	q, err := s.queries.find(g.q)
	for placed := false; !placed && err == nil && g.next < g.end; {
		var c *candidate
		if c, err = s.readSpilled(g); err == nil {
			placed, err = s.fillSlot(q, c)
		}
	}
	return cmp.Or(err, s.queries.trim())
}

func (s *selector) readSpilled(g *spilledGroup) (*candidate, error) {
	line, err := s.overflow.take(g)
	if err != nil {
		return nil, err
	}
	h := s.decoder.decode(line)
	return &h.candidate, cmp.Or(h.decodeErr, h.badURL)
}

// fillSlot decides a hit, and reports whether it used one of its query's slots.
func (s *selector) fillSlot(q *query, c *candidate) (placed bool, err error) {
	if q.slotsLeft <= 0 {
		return false, s.skip(c, stream.Skip{Reason: "outranked"})
	}
	if placed, err = s.decide(c); placed {
		q.slotsLeft--
	}
	return placed, err
}
