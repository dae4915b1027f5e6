package semantic

import (
	"cmp"
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/search/index"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// shortlistSize is how many passages the model reads for a query.
const shortlistSize = 60

// Shortlist searches by meaning with a model that is too slow to read every passage.
// It reads the documents' words, and for each query the most promising passages. The
// model is expected to cache its vectors. It may be searched from any goroutine.
type Shortlist struct {
	embed      Embedder
	passages   []Found
	inputs     []string // by passage
	numbers    map[place]int
	vocabulary *vocabulary
}

// NewShortlist divides the documents into passages, and embeds their words. It calls
// progress before each batch of those.
func NewShortlist(ctx context.Context, documents []Document, embed Embedder, progress func(done, total int)) (*Shortlist, error) {
	const longestText, wordsInBatch = 400, 256
	s := &Shortlist{embed: embed, numbers: map[place]int{}}
	var texts []string
	for number, document := range documents {
		for _, p := range index.Split(document.Text) {
			if found := (Found{Document: number, Passage: p}); !p.IsNavigation() {
				heading, text := headingOf(p, document.Title), passage.Plain(p.Text)
				start, _ := passage.Clip(text, longestText)
				s.numbers[found.place()] = len(s.passages)
				s.passages, s.inputs, texts = append(s.passages, found), append(s.inputs, heading+"\n"+start), append(texts, heading+"\n"+text)
			}
		}
	}
	var err error
	s.vocabulary, err = newVocabulary(ctx, texts, func(ctx context.Context, words []string) (all []vector, err error) {
		for batch := range slices.Chunk(words, wordsInBatch) {
			progress(len(all), len(words))
			vectors, err := s.vectorsOf(ctx, batch)
			if err != nil {
				return nil, err
			}
			all = append(all, vectors...)
		}
		return all, nil
	})
	return s, err
}

func (s *Shortlist) vectorsOf(ctx context.Context, texts []string) ([]vector, error) {
	raw, err := s.embed(ctx, texts, true)
	vectors := make([]vector, len(raw))
	for i := range raw {
		vectors[i] = normalize(raw[i])
	}
	return vectors, err
}

// Depth returns how many passages the ranking by words should offer, and how many of one document.
func (*Shortlist) Depth(limit int) (passages, perDocument int) { return max(200, limit), 15 }

// Search is as [Index.Search]. It fuses three rankings: by words, by the vocabulary's
// estimate, and by the model's reading of the passages that lead those two.
func (s *Shortlist) Search(ctx context.Context, query string, _ bool, byWords []Found, limit, perDocument int) ([]Found, error) {
	words := wordsOf(query)
	asked, err := s.vectorsOf(ctx, append([]string{query, probeText}, words...))
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(s.passages))
	vote := func(ranked []int) {
		const damping = 10 // the k of reciprocal rank fusion
		for rank, i := range ranked {
			scores[i] += 1 / float64(damping+rank)
		}
	}
	var matched []int
	for _, f := range byWords {
		if i, known := s.numbers[f.place()]; known {
			matched = append(matched, i)
		}
	}
	vote(matched)
	all := make([]int, len(s.passages))
	for i := range all {
		all[i] = i
	}
	vote(bestFirst(all, s.vocabulary.estimate(asked[0], words, asked[2:])))
	// One long document must not crowd out the others that the caller wants.
	short := s.keepTop(bestFirst(all, scores), max(shortlistSize, limit), 3*perDocument)

	inputs := make([]string, len(short))
	for at, i := range short {
		inputs[at] = s.inputs[i]
	}
	vectors, err := s.vectorsOf(ctx, inputs)
	if err != nil {
		return nil, err
	}
	cosines := make([]float64, len(s.passages))
	for at, i := range short {
		cosines[i] = float64(asked[0].dot(vectors[at]))
	}
	vote(bestFirst(short, cosines))

	// A low cosine to the probe is chance, and no sign that the model rates all texts high.
	const chance = 0.3
	unrelated := asked[0].dot(asked[1])
	if unrelated < chance {
		unrelated = 0
	}
	var found []Found
	for _, i := range s.keepTop(bestFirst(short, scores), limit, perDocument) {
		f := s.passages[i]
		f.Closeness = closeness(float32(cosines[i]), unrelated)
		found = append(found, f)
	}
	return found, nil
}

// bestFirst sorts the numbers of passages by their scores.
func bestFirst(numbers []int, scores []float64) []int {
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return numbers
}

func (s *Shortlist) keepTop(ranked []int, limit, perDocument int) []int {
	return keepTopBy(ranked, limit, perDocument, func(i int) int { return s.passages[i].Document })
}
