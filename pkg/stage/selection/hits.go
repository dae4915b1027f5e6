package selection

import (
	"cmp"
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/terms"
	"github.com/citekit/citekit/pkg/stream"
)

// query is what guides the choice among one query's hits.
type query struct {
	terms  terms.Set
	prefer []address.Scope
	places int // how many more hits it may keep
	hits   []*candidate
}

func (s *selector) newQuery(record stream.Query) *query {
	q := &query{terms: terms.Distinctive(record.Q), prefer: slices.Clip(s.rules.prefer), places: cmp.Or(record.Keep, s.call.Settings.Keep)}
	if record.Q == "" {
		q.places = math.MaxInt // these hits answer no query, so they do not compete
	}
	for _, text := range record.Prefer {
		if scope, ok := address.ParseScope(text); ok {
			q.prefer = append(q.prefer, scope)
		}
	}
	s.queries[record.Q] = q
	return q
}

func (s *selector) takeQuery(line stream.Line) error {
	var record stream.Query
	if err := line.Decode(&record); err != nil {
		return err
	}
	if err := s.endGroup(); err != nil {
		return err
	}
	s.newQuery(record)
	return s.call.Out.Pass(line)
}

func (s *selector) takeHit(line stream.Line) error {
	var hit stream.Hit
	if err := line.Decode(&hit); err != nil {
		return err
	}
	q := s.queries[hit.Q]
	if q == nil {
		q = s.newQuery(stream.Query{Q: hit.Q})
	}
	c, err := s.admit(line, stream.Target{URL: hit.URL, LocalFile: hit.LocalFile, Trail: hit.Trail}, stream.Secondary)
	if c == nil {
		return err
	}
	preferred := slices.ContainsFunc(q.prefer, func(scope address.Scope) bool { return scope.Holds(c.target.URL) })
	if !preferred && !q.isOnTopic(hit) {
		return s.skip(c, stream.Skip{Reason: "off-topic"})
	}
	if c.score, err = s.score(c, q, preferred); err != nil {
		return err
	}
	c.rank = cmp.Or(hit.Rank, math.MaxInt)
	return s.hold(q, c)
}

// isOnTopic asks for two of the query's terms, or half of them if that is fewer.
func (q *query) isOnTopic(hit stream.Hit) bool {
	needed := min(2, (len(q.terms.Stems)+1)/2)
	var found terms.Found
	for _, text := range []string{hit.Title, hit.Snippet, hit.Heading, hit.URL} {
		if found |= q.terms.In(text); found.Count() >= needed {
			return true
		}
	}
	return false
}

func (s *selector) score(c *candidate, q *query, preferred bool) (float64, error) {
	switch {
	case s.rules.score != nil:
		return s.rules.scoreOf(c.line)
	case preferred:
		return preferredStanding + standing(c.target.URL, q.terms), nil
	}
	return standing(c.target.URL, q.terms), nil
}

func (s *selector) hold(q *query, c *candidate) error {
	const largestGroup = 10000 // bounds memory on a stream whose hits share one query
	if len(q.hits) == 0 || len(q.hits) >= largestGroup {
		if err := s.endGroup(); err != nil {
			return err
		}
	}
	if len(q.hits) == 0 {
		s.waiting = append(s.waiting, q)
	}
	q.hits = append(q.hits, c)
	return nil
}

// endGroup is called when one query's hits have ended.
func (s *selector) endGroup() error {
	if s.budget.Set {
		return nil
	}
	return s.decideHits()
}

// decideHits lets the waiting queries take their best remaining hit in turn.
func (s *selector) decideHits() error {
	for _, q := range s.waiting {
		slices.SortStableFunc(q.hits, func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.rank, b.rank)) })
	}
	for len(s.waiting) > 0 {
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
		if q.places <= 0 {
			err = s.skip(q.hits[0], stream.Skip{Reason: "outranked"})
		} else if placed, err = s.decide(q.hits[0]); placed {
			q.places--
		}
	}
	if len(q.hits) == 0 {
		q.hits = nil // frees the decided ones
	}
	return err
}
