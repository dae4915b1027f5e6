package selection

import (
	"cmp"
	"slices"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

func (s *selector) takeQuery(line stream.Line) error {
	var record stream.Query
	if err := line.Decode(&record); err != nil {
		return err
	}
	if err := cmp.Or(s.endGroup(), s.spillQueriesIfFull()); err != nil {
		return err
	}
	s.queries.declare(record)
	return s.call.Out.Pass(line)
}

func (s *selector) takeHit(line stream.Line, h *hit) error {
	switch {
	case h.decodeErr != nil:
		return h.decodeErr
	case h.badURL != nil:
		return s.failLine(line, h.rawURL, h.badURL)
	}
	c := &h.candidate
	if admitted, err := s.applyWhere(c); !admitted {
		return err
	}
	q, err := s.queryOf(h.q)
	if err != nil {
		return err
	}
	preferred := slices.ContainsFunc(q.scopes, func(scope urls.Scope) bool { return scope.Holds(c.target.URL) })
	if !preferred && !h.isOnTopic() {
		return s.skip(c, stream.Skip{Reason: "off-topic"})
	}
	if c.score, err = s.score(h, preferred); err != nil {
		return err
	}
	h.texts = [4]string{} // a hit that is held keeps only its line
	return s.hold(q, c)
}

// queryOf returns the query that a hit answers.
func (s *selector) queryOf(text string) (*query, error) {
	if s.queries.recent[text] == nil {
		if err := s.spillQueriesIfFull(); err != nil {
			return nil, err
		}
	}
	q, err := s.queries.find(text)
	s.queries.parseScopes(q)
	return q, err
}

func (s *selector) score(h *hit, preferred bool) (float64, error) {
	switch {
	case s.rules.score != nil:
		return s.rules.scoreOf(h.line)
	case preferred:
		return preferredBonus + s.hosts.rank(h.target.URL, h.terms), nil
	}
	return s.hosts.rank(h.target.URL, h.terms), nil
}
