package local

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/model/local/transformer"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Pair is a text, and a statement that it may entail.
type Pair struct{ Premise, Hypothesis string }

// Entailment holds probabilities that sum to 1. A model of two labels never contradicts.
type Entailment struct{ Entails, Neutral, Contradicts float64 }

// Classifier is an entailment model. It may be used from any goroutine.
type Classifier struct {
	*model
	meanings []meaning
}

// OpenClassifier opens the model of a name or a folder. It downloads a named one
// that is missing, unless the settings say offline. See [IsUnavailable].
func OpenClassifier(ctx context.Context, name string, s *settings.Values) (*Classifier, error) {
	m, err := open(ctx, name, s)
	if err != nil {
		return nil, err
	}
	if !m.isClassifier {
		return nil, m.unusable(errors.New("it is not a classifier"))
	}
	meanings, err := m.meanings()
	if err != nil {
		return nil, m.unusable(err)
	}
	m.results = openResults(m.content, m.ID(), int(meaningCount))
	return &Classifier{m, meanings}, nil
}

// IsMultilingual reports whether the model reads more languages than English.
func (c *Classifier) IsMultilingual() bool { return c.Multilingual }

// Classify judges each pair. It cuts the end off a premise that is too long. A hypothesis
// is never cut: one that is too long for the model is neutral.
func (c *Classifier) Classify(ctx context.Context, pairs []Pair) ([]Entailment, error) {
	const batchSize = 16
	keys := make([]key, len(pairs))
	for i, pair := range pairs {
		keys[i] = keyOf(pair.Premise, pair.Hypothesis)
	}
	results, err := c.resultsOf(ctx, keys, batchSize, func(indexes []int) ([][]float32, error) {
		results := make([][]float32, len(indexes))
		var inputs []transformer.Input
		var places []int
		for n, i := range indexes {
			results[n] = []float32{entails: 0, neutral: 1, contradicts: 0}
			if in, ok := c.input(c.tokenizer, pairs[i]); ok {
				inputs, places = append(inputs, in), append(places, n)
			}
		}
		outputs, err := c.run(ctx, inputs, len(c.meanings))
		for i, logits := range outputs {
			results[places[i]] = c.probabilities(logits)
		}
		return results, err
	})
	if err != nil {
		return nil, err
	}
	judged := make([]Entailment, len(results))
	for i, p := range results {
		judged[i] = Entailment{float64(p[entails]), float64(p[neutral]), float64(p[contradicts])}
	}
	return judged, nil
}

// probabilities returns the softmax of logits, summed by meaning.
func (c *Classifier) probabilities(logits []float32) []float32 {
	p, highest := make([]float32, meaningCount), slices.Max(logits)
	var sum float32
	for i, logit := range logits {
		weight := float32(math.Exp(float64(logit - highest)))
		p[c.meanings[i]] += weight
		sum += weight
	}
	for i := range p {
		p[i] /= sum
	}
	return p
}
