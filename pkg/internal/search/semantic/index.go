// Package semantic ranks passages by their embeddings, and fuses that with
// their ranking by words. An [Index] embeds every passage, and a [Shortlist] only a few.
//
// # Format
//
// Vectors are saved a batch to a file of package crcfile: the number of dimensions
// (4 bytes), then records of a key (16) and a unit vector (float32 each), all
// little-endian. The key is the hash of the text that was embedded. The first
// record is of a fixed probe, by which a file is known to be of this model: a
// server may put other weights behind the same name.
//
// # Promises
//
// No file holds text. One that is damaged, missing or of another model costs
// only the time to embed its passages again (TestDamagedStore).
package semantic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/search/index"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// Document is a text to search.
type Document struct {
	Title, Text string
	// File is its capture, if it has one.
	File    string
	Private bool
}

// Found is a passage of the document with that number.
type Found struct {
	Document int
	index.Passage
	// Closeness is its cosine to the query, scaled so that an unrelated text has 0.
	// It is 0 too for a passage that only its words found.
	Closeness float64
}

type place struct{ document, start int }

func (f Found) place() place { return place{f.Document, f.Start} }

// Embedder returns a vector for each text, as [openai.Client.Embed] does.
type Embedder func(ctx context.Context, texts []string, private bool) ([][]float32, error)

// Index holds the vectors of some documents. It may be searched from any goroutine.
type Index struct {
	embed     Embedder
	documents []Document
	passages  []Found
	keys      []key // by passage
	probe     vector
	vectors   map[key]vector
}

// New divides the documents into passages. One without text is ranked by words alone.
func New(documents []Document, embed Embedder) *Index {
	x := &Index{embed: embed, documents: documents, vectors: map[key]vector{}}
	for number, document := range documents {
		for _, p := range index.Split(document.Text) {
			if found := (Found{Document: number, Passage: p}); !p.IsNavigation() {
				x.passages, x.keys = append(x.passages, found), append(x.keys, keyOf(x.input(found)))
			}
		}
	}
	return x
}

// IsEmpty reports whether there is nothing to embed.
func (x *Index) IsEmpty() bool { return len(x.passages) == 0 }

// input is what a model reads of a passage. Its heading says what "it" is.
func (x *Index) input(f Found) string {
	return headingOf(f.Passage, x.documents[f.Document].Title) + "\n" + passage.WithoutLinks(f.Text)
}

func headingOf(p index.Passage, title string) string {
	const longest = 200
	heading, _ := passage.Clip(cmp.Or(p.HeadingUnder(title), title), longest)
	return heading
}

// Depth returns how many passages each ranking should offer, for limit results, and
// how many of one document.
func (*Index) Depth(limit int) (passages, perDocument int) {
	const ofOne = 5
	return max(50, min(limit, 1000)*ofOne, limit), ofOne
}

// Search fuses byWords with the passages that are nearest to the query, by
// reciprocal rank. It returns at most limit, and perDocument from one document.
// private says that the query was made from a private document.
func (x *Index) Search(ctx context.Context, query string, private bool, byWords []Found, limit, perDocument int) ([]Found, error) {
	asked, err := x.embedTexts(ctx, []string{query}, private)
	if err != nil {
		return nil, err
	}
	const damping = 60 // the k of reciprocal rank fusion
	scores, all := map[place]float64{}, []Found{}
	add := func(rank int, f Found) {
		if scores[f.place()] == 0 {
			all = append(all, f)
		}
		scores[f.place()] += 1 / float64(damping+rank+1)
	}
	for rank, f := range byWords {
		if add(rank, f); x.documents[f.Document].Text == "" {
			add(rank, f) // or a document that was kept from the model could never lead
		}
	}
	near := map[place]float64{}
	for rank, f := range x.nearest(asked[0], limit) {
		add(rank, f)
		near[f.place()] = f.Closeness
	}
	for i, f := range all {
		all[i].Closeness = near[f.place()]
	}
	slices.SortStableFunc(all, func(a, b Found) int { return cmp.Compare(scores[b.place()], scores[a.place()]) })
	return keepTop(all, limit, perDocument), nil
}

func (x *Index) nearest(query vector, limit int) []Found {
	cosines := make([]float32, len(x.passages))
	var order []int
	for i, k := range x.keys {
		if cosines[i] = query.dot(x.vectors[k]); cosines[i] > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(cosines[b], cosines[a]), a-b) })
	ranked := make([]Found, len(order))
	// Some models give any two texts a high cosine. The probe shows how high.
	unrelated := max(0, query.dot(x.probe))
	for rank, i := range order {
		ranked[rank] = x.passages[i]
		ranked[rank].Closeness = closeness(cosines[i], unrelated)
	}
	depth, perDocument := x.Depth(limit)
	return keepTop(ranked, depth, perDocument)
}

// closeness scales a cosine so that the one of an unrelated text becomes 0.
func closeness(cosine, unrelated float32) float64 {
	if cosine <= unrelated || unrelated >= 1 {
		return 0
	}
	return math.Round(100*float64((cosine-unrelated)/(1-unrelated))) / 100
}

func keepTop(ranked []Found, limit, perDocument int) []Found {
	return keepTopBy(ranked, limit, perDocument, func(f Found) int { return f.Document })
}

func keepTopBy[T any](ranked []T, limit, perDocument int, documentOf func(T) int) []T {
	kept, taken := ranked[:0], map[int]int{}
	for _, item := range ranked {
		if taken[documentOf(item)]++; taken[documentOf(item)] <= perDocument && len(kept) < limit {
			kept = append(kept, item)
		}
	}
	return kept
}
