package index

import (
	"cmp"
	"io"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

const (
	saturation   = 0.9 // BM25's k1
	lengthEffect = 0.4 // BM25's b; passages differ little in length

	headingWeight = 1.5 // beside one use in the text
	titleWeight   = 1.5

	// The same for a document as a whole, and the power to which its score counts.
	pageSaturation, pageLengthEffect, pageTitleWeight = 2.0, 0.4, 4.0
	pageEffect                                        = 1.5

	fullUse       = 0.7  // the frequency from which a term counts as held
	repeatPenalty = 0.85 // for each better passage of the same document
)

// Search returns the best passages for a query, best first: at most limit, and
// at most perDocument from one document. It fails when a segment is damaged or
// a document cannot be read.
func (x *Index) Search(text string, limit, perDocument int) ([]Match, error) {
	// The text score is not in the index, so only the top matches are read for it.
	const spareMatches, sparePerDocument = 200, 10
	limit = min(limit, x.passages)
	q := parseQuery(text)
	matches, err := x.topMatches(q, limit+spareMatches, perDocument+sparePerDocument)
	if err == nil {
		err = x.rerank(matches, q)
	}
	if err != nil {
		return nil, err
	}
	matches = keepTop(matches, len(matches), perDocument)
	better := map[int]int{}
	for i, m := range matches {
		matches[i].score *= math.Pow(repeatPenalty, float64(better[m.Document]))
		better[m.Document]++
	}
	return keepTop(matches, limit, perDocument), nil
}

// rerank multiplies each score by the passage's [textScore]. It opens each document once.
func (x *Index) rerank(matches []Match, q *query) error {
	byDocument := map[int][]*Match{}
	for i, m := range matches {
		byDocument[m.Document] = append(byDocument[m.Document], &matches[i])
	}
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for number, own := range byDocument {
		reading.Go(func() error {
			return x.openDocument(number, func(file io.ReaderAt, size int64) error {
				return rerankDocument(own, file, size, q)
			})
		})
	}
	return reading.Wait()
}

// rerankDocument takes the matches of one document, best first. Each gains if the
// query's terms stand close in the others too: once may be chance.
func rerankDocument(matches []*Match, file io.ReaderAt, size int64, q *query) (err error) {
	const topPassages, proximityEffect = 8, 1.3
	meanProximity := 0.0
	for i, m := range matches {
		if m.outline, err = m.segment.outline(m.passage); err != nil {
			return err
		}
		p, err := m.read(file, size)
		if err != nil {
			return err
		}
		factor, near := textScore(p, q)
		if m.score *= factor; i < topPassages {
			meanProximity += near / topPassages
		}
	}
	for _, m := range matches {
		m.score *= math.Exp(proximityEffect * meanProximity)
	}
	return nil
}

// keepTop sorts matches, and keeps the best within both limits.
func keepTop(matches []Match, limit, perDocument int) []Match {
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.Document-b.Document, a.passage-b.passage)
	})
	kept, taken := matches[:0], map[int]int{}
	for _, m := range matches {
		if len(kept) == limit {
			break
		}
		if taken[m.Document]++; taken[m.Document] <= perDocument {
			kept = append(kept, m)
		}
	}
	return kept
}
