package retrieval

import (
	"cmp"
	"math"
	"slices"
	"strings"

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

// Match is a passage that holds a term of the query.
type Match struct {
	Passage
	// Document is the number under which [Build] loaded it.
	Document int

	score float64
}

// Search returns the best passages for a query, best first: at most limit, and
// at most perDocument from one document.
func (x *Index) Search(text string, limit, perDocument int) []Match {
	// Phrasing and focus are not in the index, so only the leaders are read for them.
	const spareMatches, sparePerDocument = 200, 10
	limit = min(limit, x.passages)
	query := terms.Distinctive(text)
	matches := leaders(x.matches(withIdentifiers(query, text)), limit+spareMatches, perDocument+sparePerDocument)
	for i, m := range matches {
		matches[i].score *= 1 + phraseBonus*phrasing(m.Passage, query) + focusBonus*focus(m.subject(), query)
	}
	matches = leaders(matches, len(matches), perDocument)
	better := map[int]int{}
	for i, m := range matches {
		matches[i].score *= math.Pow(repeatCost, float64(better[m.Document]))
		better[m.Document]++
	}
	return leaders(matches, limit, perDocument)
}

// leaders sorts matches, and keeps the best within both limits.
func leaders(matches []Match, limit, perDocument int) []Match {
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.Document-b.Document, a.Start-b.Start)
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

// A tally is what the terms of a query add up to in one passage.
type tally struct {
	bm25    float64
	covered float64 // the share of the query's rarity that the passage holds
}

func (x *Index) matches(stems []string) []Match {
	rarities, total := make([]float64, len(stems)), 0.0
	for i, stem := range stems {
		rarities[i] = x.rarity(stem)
		total += rarities[i]
	}
	var matches []Match
	for _, s := range x.shards {
		tallies := make([]tally, len(s.entries))
		for i, stem := range stems {
			for _, p := range s.lookUp(stem).list {
				tallies[p.entry].bm25 += rarities[i] * x.frequency(p, s.entries[p.entry].length)
				tallies[p.entry].covered += rarities[i] / total
			}
		}
		for i, t := range tallies {
			if e := &s.entries[i]; t.bm25 > 0 {
				matches = append(matches, Match{e.Passage, int(e.document), t.bm25 * (1 + t.covered) * float64(e.substance)})
			}
		}
	}
	addSupport(matches)
	return matches
}

// addSupport raises the passages of a document that matches again and again:
// it is about the query, where another only mentions it. A document's matches
// are next to each other.
func addSupport(matches []Match) {
	for len(matches) > 0 {
		var best, second, third float64
		n := 0
		for ; n < len(matches) && matches[n].Document == matches[0].Document; n++ {
			score := matches[n].score
			best, second, third = max(best, score), max(second, min(best, score)), max(third, min(second, score))
		}
		for i := range n {
			matches[i].score *= 1 + supportBonus*(second+third)/(2*best)
		}
		matches = matches[n:]
	}
}

func (s *shard) lookUp(stem string) postings {
	if term := s.byStem[stem]; term != nil {
		return *term
	}
	return postings{}
}

// rarity is BM25's inverse document frequency, over passages.
func (x *Index) rarity(stem string) float64 {
	spread := 0
	for _, s := range x.shards {
		spread += s.lookUp(stem).spread
	}
	return math.Log(1 + (float64(x.passages-spread)+0.5)/(float64(spread)+0.5))
}

// frequency is BM25F's saturating term frequency, from 0 to 1.
func (x *Index) frequency(p posting, length int32) float64 {
	count := float64(p.counts[inText])/(1-lengthEffect+lengthEffect*float64(length)/x.meanLength) +
		headingWeight*float64(min(p.counts[inHeading], 1)) +
		titleWeight*float64(min(p.counts[inTitle], 1))
	return count / (saturation + count)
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
