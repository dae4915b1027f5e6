package retrieval

import (
	"math"
	"slices"
)

// A scorer gives passages the part of their score that the index alone can tell.
type scorer struct {
	*Index
	rarities []float64 // by term of the query
	total    float64   // of the rarities

	limit, perDocument int
	matches            []Match
	floor              float64 // no lower score can be among the leaders

	weights []byte  // of the segment at hand
	tallies []tally // of the document at hand, by passage
}

// A tally is what the terms of a query add up to in one passage.
type tally struct {
	bm25    float64
	covered float64 // the share of the query's rarity that the passage holds
}

// leaders returns the best passages for the stems, within both limits.
func (x *Index) leaders(stems []string, limit, perDocument int) ([]Match, error) {
	s := scorer{Index: x, limit: limit, perDocument: perDocument}
	lists := make([][]postings, len(x.parts))
	for _, stem := range stems {
		wanted, spread := termOf(stem), 0
		for i, part := range x.parts {
			list, err := part.postingsOf(wanted)
			if err != nil {
				return nil, err
			}
			lists[i] = append(lists[i], list)
			spread += part.spread(list)
		}
		// BM25's inverse document frequency, over passages.
		rarity := math.Log(1 + (float64(x.passages-spread)+0.5)/(float64(spread)+0.5))
		s.rarities, s.total = append(s.rarities, rarity), s.total+rarity
	}
	for i, part := range x.parts {
		if err := s.scorePart(part, lists[i]); err != nil {
			return nil, err
		}
	}
	return leaders(s.matches, limit, perDocument), nil
}

// spread returns how many passages have a term in their own text. A title that
// every passage inherits must not make its words look common.
func (p Part) spread(list postings) int {
	spread, c := 0, list.cursor()
	for i := 0; i < len(p.documents) && c.passage != exhausted; i++ {
		for ; c.passage < p.documents[i].end; c.advance() {
			if c.uses >= inText && p.Numbers[i] != Dropped {
				spread++
			}
		}
	}
	return spread
}

func (s *scorer) scorePart(part Part, lists []postings) (err error) {
	if !slices.ContainsFunc(lists, func(list postings) bool { return len(list) > 0 }) {
		return nil
	}
	if s.weights, err = part.file.Append(s.weights[:0], part.weights, part.passageCount*weightSize); err != nil {
		return err
	}
	cursors := make([]cursor, len(lists))
	for i, list := range lists {
		cursors[i] = list.cursor()
	}
	for i, doc := range part.documents {
		if s.tally(doc, cursors) && part.Numbers[i] != Dropped {
			s.collect(Match{Document: part.Numbers[i], segment: part.Segment, passage: doc.first, size: doc.size})
		}
	}
	return nil
}

// tally moves the cursors past a document, and reports whether it has any term.
func (s *scorer) tally(doc document, cursors []cursor) bool {
	s.tallies = s.tallies[:0]
	for i := range cursors {
		for c := &cursors[i]; c.passage < doc.end; c.advance() {
			if len(s.tallies) == 0 {
				s.tallies = append(s.tallies, make([]tally, doc.end-doc.first)...)
			}
			t := &s.tallies[c.passage-doc.first]
			t.bm25 += s.rarities[i] * s.frequency(c.uses, order.Uint16(s.weights[c.passage*weightSize:]))
			t.covered += s.rarities[i] / s.total
		}
	}
	return len(s.tallies) > 0
}

// frequency is BM25F's saturating term frequency, from 0 to 1.
func (x *Index) frequency(u uses, length uint16) float64 {
	count := float64(u/inText)/(1-lengthEffect+lengthEffect*float64(length)/x.meanLength) +
		headingWeight*float64(u&inHeading/inHeading) +
		titleWeight*float64(u&inTitle)
	return count / (saturation + count)
}

// collect keeps those of a document's passages that may yet be leaders. The
// match that it is given stands for the first passage.
func (s *scorer) collect(first Match) {
	score := func(i int) float64 {
		substance := order.Uint16(s.weights[(first.passage+i)*weightSize+2:])
		return s.tallies[i].bm25 * (1 + s.tallies[i].covered) * float64(substance) / fullSubstance
	}
	var best, second, third float64
	for i, t := range s.tallies {
		if t.bm25 > 0 {
			if next := score(i); next > third {
				best, second, third = max(best, next), max(second, min(best, next)), min(second, next)
			}
		}
	}
	// A document that matches again and again is about the query, where another only mentions it.
	support := 1 + supportBonus*(second+third)/(2*best)
	if best*support < s.floor {
		return
	}
	for i, t := range s.tallies {
		if m := first; t.bm25 > 0 && score(i)*support >= s.floor {
			m.passage, m.score = first.passage+i, score(i)*support
			s.matches = append(s.matches, m)
		}
	}
	if len(s.matches) > 2*s.limit {
		if s.matches = leaders(s.matches, s.limit, s.perDocument); len(s.matches) == s.limit {
			s.floor = s.matches[s.limit-1].score
		}
	}
}
