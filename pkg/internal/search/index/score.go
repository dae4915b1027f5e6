package index

import (
	"math"
	"slices"
)

// A scorer gives passages the part of their score that the index alone can tell.
type scorer struct {
	*Index
	query *query

	limit, perDocument int
	matches            []Match
	minScore           float64 // no lower score can be among the top matches

	weights []byte  // of the segment at hand
	tallies []tally // of the document at hand, by passage
	page    float64 // the BM25 of that document as a whole, from 0 to 1
	titled  int     // how many concepts its title has
}

// A tally is what the concepts of a query add up to in one passage.
type tally struct {
	bm25    float64
	covered float64 // the share of the query's weight that the passage holds
}

// topMatches returns the best passages for a query, within both limits. It sets
// the weights of the query's concepts.
func (x *Index) topMatches(q *query, limit, perDocument int) ([]Match, error) {
	s := scorer{Index: x, query: q, limit: limit, perDocument: perDocument}
	lists := make([][]postings, len(x.parts))
	for at := range q.concepts {
		w := &q.concepts[at]
		wanted, passages, documents := termOf(w.stem), 0, 0
		for i, part := range x.parts {
			list, err := part.postingsOf(wanted)
			if err != nil {
				return nil, err
			}
			lists[i] = append(lists[i], list)
			inPassages, inDocuments := part.documentFrequency(list)
			passages, documents = passages+inPassages, documents+inDocuments
		}
		w.idf, w.pageIDF = inverseDocumentFrequency(passages, x.passages), inverseDocumentFrequency(documents, x.documents)
		w.recurrence = float64(passages+1) / float64(documents+1)
	}
	q.setWeights()
	for i, part := range x.parts {
		if err := s.scorePart(part, lists[i]); err != nil {
			return nil, err
		}
	}
	return keepTop(s.matches, limit, perDocument), nil
}

// inverseDocumentFrequency is BM25's weight for a term that some of all units have.
func inverseDocumentFrequency(having, all int) float64 {
	return math.Log(1 + (float64(all-having)+0.5)/(float64(having)+0.5))
}

// documentFrequency returns how many passages, and documents, have a term in their own
// text. A title that every passage inherits must not make its words look common.
func (p Part) documentFrequency(list postings) (passages, documents int) {
	c := list.cursor()
	for i := 0; i < len(p.documents) && c.passage != exhausted; i++ {
		before := passages
		for ; c.passage < p.documents[i].end; c.advance() {
			if c.uses >= inText && p.Numbers[i] != Dropped {
				passages++
			}
		}
		documents += min(1, passages-before)
	}
	return passages, documents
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
			s.collect(doc, Match{Document: part.Numbers[i], segment: part.Segment, size: doc.size})
		}
	}
	return nil
}

// tally moves the cursors past a document, and reports whether it has any term.
func (s *scorer) tally(doc document, cursors []cursor) bool {
	s.tallies, s.page, s.titled = s.tallies[:0], 0, 0
	for i := range s.query.concepts {
		s.tallyConcept(&s.query.concepts[i], doc, &cursors[i])
	}
	return len(s.tallies) > 0
}

func (s *scorer) tallyConcept(n *concept, doc document, c *cursor) {
	var inPage, titled float64
	for ; c.passage < doc.end; c.advance() {
		if len(s.tallies) == 0 {
			s.tallies = append(s.tallies, make([]tally, doc.end-doc.first)...)
		}
		t, count := &s.tallies[c.passage-doc.first], s.termFrequency(c.uses, s.lengthOf(c.passage))
		t.bm25 += n.weight * count / (saturation + count)
		t.covered += n.weight * min(1, count/fullUse)
		inPage, titled = inPage+float64(c.uses/inText), max(titled, float64(c.uses&inTitle))
	}
	count := inPage/(1-pageLengthEffect+pageLengthEffect*float64(doc.words)/s.meanWords) + pageTitleWeight*titled
	s.page += n.pageWeight * count / (pageSaturation + count)
	if titled > 0 {
		s.titled++
	}
}

func (s *scorer) lengthOf(passage int) uint16 { return order.Uint16(s.weights[passage*weightSize:]) }

func (s *scorer) qualityOf(passage int) float64 {
	return float64(order.Uint16(s.weights[passage*weightSize+2:])) / maxQuality
}

// termFrequency is BM25F's term frequency, before it saturates.
func (x *Index) termFrequency(u uses, length uint16) float64 {
	return float64(u/inText)/(1-lengthEffect+lengthEffect*float64(length)/x.meanLength) +
		headingWeight*float64(u&inHeading/inHeading) +
		titleWeight*float64(u&inTitle)
}

// collect keeps those of a document's passages that may yet be top matches. The
// match that it is given has what they share.
func (s *scorer) collect(doc document, m Match) {
	support := s.documentRelevance(doc)
	for i, t := range s.tallies {
		if t.bm25 == 0 {
			continue
		}
		m.passage = doc.first + i
		if m.score = t.bm25 * (1 + t.covered) * s.qualityOf(m.passage) * support; m.score >= s.minScore {
			s.matches = append(s.matches, m)
		}
	}
	if len(s.matches) > 2*s.limit {
		if s.matches = keepTop(s.matches, s.limit, s.perDocument); len(s.matches) == s.limit {
			s.minScore = s.matches[s.limit-1].score
		}
	}
}
