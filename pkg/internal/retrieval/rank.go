package retrieval

import (
	"cmp"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/passage"
	"github.com/citekit/citekit/pkg/internal/terms"
)

const (
	saturation   = 1.2 // BM25's k1
	lengthEffect = 0.4 // BM25's b; passages differ little in length

	headingWeight = 1.5 // beside one use in the text
	titleWeight   = 1.0

	phraseBonus  = 0.4  // for a passage with all of the query's terms in their order
	focusBonus   = 0.6  // for the passage that a heading or a term equal to the query opens
	supportBonus = 0.15 // for a document whose next two passages match as well as its best
	repeatCost   = 0.85 // for each better passage of the same document
)

// Search returns the best passages for a query, best first: at most limit, and
// at most perDocument from one document. It fails when a segment is damaged or
// a document cannot be read.
func (x *Index) Search(text string, limit, perDocument int) ([]Match, error) {
	// Phrasing and focus are not in the index, so only the leaders are read for them.
	const spareMatches, sparePerDocument = 200, 10
	limit = min(limit, x.passages)
	query := terms.Distinctive(text)
	matches, err := x.leaders(stemsOf(query, text), limit+spareMatches, perDocument+sparePerDocument)
	if err == nil {
		err = x.reread(matches, query)
	}
	if err != nil {
		return nil, err
	}
	matches = leaders(matches, len(matches), perDocument)
	better := map[int]int{}
	for i, m := range matches {
		matches[i].score *= math.Pow(repeatCost, float64(better[m.Document]))
		better[m.Document]++
	}
	return leaders(matches, limit, perDocument), nil
}

// stemsOf returns the stems of a query, of the names in its text that are made
// of its terms, and of the syllables in its Korean words.
func stemsOf(query terms.Set, text string) []string {
	stems := slices.Clone(query.Stems)
	add := func(stem string) {
		if !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	for name := range identifiers(text) {
		if query.In(name) != 0 {
			add(terms.Stem(name))
		}
	}
	for _, stem := range query.Stems {
		for _, pair := range syllablePairs(stem) {
			add(pair)
		}
	}
	return stems
}

// reread adds phrasing and focus to the scores. It opens each document once.
func (x *Index) reread(matches []Match, query terms.Set) error {
	byDocument := map[int][]*Match{}
	for i, m := range matches {
		byDocument[m.Document] = append(byDocument[m.Document], &matches[i])
	}
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for number, own := range byDocument {
		reading.Go(func() error {
			return x.peek(number, func(file io.ReaderAt, size int64) error {
				for _, m := range own {
					if err := m.reread(file, size, query); err != nil {
						return err
					}
				}
				return nil
			})
		})
	}
	return reading.Wait()
}

func (m *Match) reread(file io.ReaderAt, size int64, query terms.Set) (err error) {
	if m.outline, err = m.segment.outline(m.passage); err != nil {
		return err
	}
	p, err := m.read(file, size)
	m.score *= 1 + phraseBonus*phrasing(p, query) + focusBonus*focus(p.subject(), query)
	return err
}

// leaders sorts matches, and keeps the best within both limits.
func leaders(matches []Match, limit, perDocument int) []Match {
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

// phrasing returns the share of the query's neighbouring terms that are
// neighbours in a passage too. It is what tells "statement timeout" from a
// paragraph that has both words.
func phrasing(p Passage, query terms.Set) float64 {
	if len(query.Stems) < 2 {
		return 0
	}
	var previous, paired terms.Found
	for word := range terms.Words(p.Heading + " " + passage.WithoutLinks(p.Text)) {
		if !terms.IsCommon(word) {
			found := query.In(word)
			paired |= found & (previous << 1)
			previous = found
		}
	}
	return float64(paired.Count()) / float64(len(query.Stems)-1)
}

// focus returns how far a subject and a query are the same words, from 0 to 1.
// It puts a definition ahead of the passages that refer to it.
func focus(subject string, query terms.Set) float64 {
	words := 0
	for word := range terms.Words(subject) {
		if !terms.IsCommon(word) && strings.Trim(word, "0123456789") != "" { // nor a section's number
			words++
		}
	}
	shared := query.In(subject).Count()
	return float64(shared) / float64(max(words, shared)+len(query.Stems)-shared)
}
