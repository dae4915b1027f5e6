package local

import (
	"context"
	"errors"
	"math"

	"github.com/citekit/citekit/pkg/internal/model/local/transformer"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Embedder is a sentence encoder. It may be used from any goroutine.
type Embedder struct{ *model }

// OpenEmbedder is [OpenClassifier] for an encoder.
func OpenEmbedder(ctx context.Context, name string, s *settings.Values) (*Embedder, error) {
	m, err := open(ctx, name, s)
	if err != nil {
		return nil, err
	}
	if m.isClassifier || m.hiddenSize <= 0 {
		return nil, m.unusable(errors.New("it is not an encoder"))
	}
	m.results = openResults(m.content, m.ID(), m.hiddenSize)
	return &Embedder{m}, nil
}

// Embed returns a unit vector for each text, or for its start if it is too long.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	const batchSize = 64
	keys := make([]key, len(texts))
	for i, text := range texts {
		keys[i] = keyOf(text)
	}
	return e.resultsOf(ctx, keys, batchSize, func(indexes []int) ([][]float32, error) {
		frame, _ := e.tokenizer.Single(nil)
		room := max(0, e.MaxTokens-len(frame))
		inputs := make([]transformer.Input, len(indexes))
		for n, i := range indexes {
			ids := e.tokenizer.Encode(texts[i])
			inputs[n].IDs, inputs[n].Types = e.tokenizer.Single(ids[:min(room, len(ids))])
		}
		vectors, err := e.run(ctx, inputs, e.hiddenSize)
		for _, vector := range vectors {
			scaleToUnit(vector)
		}
		return vectors, err
	})
}

func scaleToUnit(vector []float32) {
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if length := float32(math.Sqrt(squares)); length > 0 {
		for i := range vector {
			vector[i] /= length
		}
	}
}
