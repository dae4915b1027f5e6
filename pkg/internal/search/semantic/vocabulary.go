package semantic

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// vocabularySize is how many words get a vector. They cost as much as 200 passages do.
const vocabularySize = 5000

// A vocabulary estimates how near each passage is to a query, from the vectors of
// single words. That spares a model from reading every passage.
type vocabulary struct {
	counts   map[string]int // how many passages have each word
	mean     vector         // of all words, which says nothing about any of them
	vectors  []vector       // of the commonest words, less the mean
	rarities []float32      // of those words
	passages [][]int32      // each passage's words, as indexes of vectors
	lengths  []float32      // of the sum of each passage's vectors, weighted by rarity
}

// wordsOf returns the words of text that may have a meaning, once each, in lower case.
func wordsOf(text string) (words []string) {
	for word := range terms.Words(strings.ToLower(text)) {
		if first, _ := utf8.DecodeRuneInString(word); len(word) > 2 && unicode.IsLetter(first) && !terms.IsCommon(word) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

func newVocabulary(ctx context.Context, texts []string, embed func(context.Context, []string) ([]vector, error)) (*vocabulary, error) {
	v := &vocabulary{counts: map[string]int{}, passages: make([][]int32, len(texts)), lengths: make([]float32, len(texts))}
	words := make([][]string, len(texts))
	for i, text := range texts {
		words[i] = wordsOf(text)
		for _, word := range words[i] {
			v.counts[word]++
		}
	}
	commonest := slices.SortedFunc(maps.Keys(v.counts), func(a, b string) int { return cmp.Or(v.counts[b]-v.counts[a], strings.Compare(a, b)) })
	commonest = commonest[:min(vocabularySize, len(commonest))]
	var err error
	if v.vectors, err = embed(ctx, commonest); err != nil || len(commonest) == 0 {
		return v, err
	}
	v.mean = make(vector, len(v.vectors[0]))
	for _, w := range v.vectors {
		v.mean.add(w, 1/float32(len(v.vectors)))
	}
	numbers := make(map[string]int32, len(commonest))
	for i, word := range commonest {
		v.center(v.vectors[i])
		numbers[word], v.rarities = int32(i), append(v.rarities, float32(math.Log(float64(len(texts)+1)/float64(v.counts[word]))))
	}
	sum := make(vector, len(v.mean))
	for i := range texts {
		clear(sum)
		for _, word := range words[i] {
			if n, known := numbers[word]; known {
				v.passages[i] = append(v.passages[i], n)
				sum.add(v.vectors[n], v.rarities[n])
			}
		}
		v.lengths[i] = float32(math.Sqrt(float64(sum.dot(sum))))
	}
	return v, nil
}

func (v *vocabulary) center(w vector) {
	w.add(v.mean, -1)
	normalize(w)
}

// estimate scores every passage for a query, which has these words with these vectors.
// It adds two scores that make different mistakes: for the topic, and for each word.
func (v *vocabulary) estimate(query vector, words []string, vectors []vector) []float64 {
	scores := standardize(v.byTopic(query))
	for i, score := range standardize(v.byWord(words, vectors)) {
		scores[i] += score
	}
	return scores
}

// byTopic returns the cosine of the query to the weighted sum of each passage's words.
func (v *vocabulary) byTopic(query vector) []float64 {
	scores, cosines := make([]float64, len(v.passages)), v.cosines(query)
	for i, words := range v.passages {
		for _, n := range words {
			scores[i] += float64(cosines[n] * v.rarities[n] / max(v.lengths[i], 1e-6))
		}
	}
	return scores
}

// byWord matches each word of a query with the nearest in each passage, and adds up
// their cosines by rarity. A long passage has more chances, so each counts for less.
func (v *vocabulary) byWord(words []string, vectors []vector) []float64 {
	// A word that the documents hardly have is more often the asker's turn of phrase than the subject.
	const leastCount, padding, lengthEffect = 20, 30, 0.15
	scores := make([]float64, len(v.passages))
	for at, word := range words {
		v.center(vectors[at])
		cosines, rarity := v.cosines(vectors[at]), math.Log(1+float64(len(v.passages))/float64(v.counts[word]+leastCount))
		for i, own := range v.passages {
			var nearest float32
			for _, n := range own {
				nearest = max(nearest, cosines[n])
			}
			scores[i] += rarity * float64(nearest)
		}
	}
	for i, own := range v.passages {
		scores[i] /= math.Pow(float64(len(own)+padding), lengthEffect)
	}
	return scores
}

func (v *vocabulary) cosines(to vector) []float32 {
	cosines := make([]float32, len(v.vectors))
	for i, w := range v.vectors {
		cosines[i] = to.dot(w)
	}
	return cosines
}

// standardize turns scores into their distances from the mean, in standard deviations.
func standardize(scores []float64) []float64 {
	var mean, variance float64
	for _, score := range scores {
		mean += score / float64(len(scores))
	}
	for _, score := range scores {
		variance += (score - mean) * (score - mean) / float64(len(scores))
	}
	for i := 0; i < len(scores) && variance > 0; i++ {
		scores[i] = (scores[i] - mean) / math.Sqrt(variance)
	}
	return scores
}
