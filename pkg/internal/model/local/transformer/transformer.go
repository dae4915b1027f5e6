// Package transformer runs DeBERTa-v2, DeBERTa-v3 and BERT models on the
// processor. docs/internals/runtime.md has the design.
//
// An input's result depends neither on the other inputs nor on the number of
// cores (TestSameResultHoweverSplit), so it can be cached.
package transformer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/model/local/safetensors"
)

// maxPasses bounds the inputs in progress, and so the memory. Further cores help with those.
const maxPasses = 8

// Input is one text or pair, as tokens, with no padding. Types may be empty, for all zeros.
type Input struct{ IDs, Types []int32 }

// Model is a loaded model. It is safe for concurrent use, though runs take turns.
type Model struct {
	config
	file                 *os.File
	words, places, types *safetensors.Tensor
	embeddingNorm        norm
	layers               []*layer
	positions            *positions // nil without relative attention
	conv                 *linear    // nil in most models
	convNorm             norm
	pooler, classifier   *linear // nil in an encoder

	turn   chan struct{} // held during a run
	passes []*pass
}

// Close closes the file of weights.
func (m *Model) Close() error { return m.file.Close() }

// Run returns, for each input, the logits of a classifier or the mean of an
// encoder's last states. It uses all cores.
func (m *Model) Run(ctx context.Context, inputs []Input) ([][]float32, error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	order := make([]int, len(inputs))
	for i, in := range inputs {
		if err := m.checkInput(in); err != nil {
			return nil, fmt.Errorf("input %d: %w", i+1, err)
		}
		order[i] = i
	}
	// The longest go first, so that the cores end together.
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(len(inputs[b].IDs), len(inputs[a].IDs)) })

	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if m.positions != nil {
		m.projectPositions(len(inputs[order[0]].IDs))
	}
	return m.runGroups(ctx, inputs, m.groupsOf(inputs, order))
}

// groupsOf divides the inputs, in order, into those that share a pass. A pass reads
// all the weights, which for a single word takes far longer than the arithmetic.
// Only a plain encoder keeps the inputs of a pass apart.
func (m *Model) groupsOf(inputs []Input, order []int) (groups [][]int) {
	const mostTokens = 96
	canShare, tokens := m.classifier == nil && m.positions == nil && m.conv == nil, 0
	for _, i := range order {
		if tokens += len(inputs[i].IDs); groups == nil || !canShare || tokens > mostTokens {
			groups, tokens = append(groups, nil), len(inputs[i].IDs)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
	}
	return groups
}

func (p *pass) runGroup(ctx context.Context, inputs []Input, group []int, results [][]float32) error {
	own := make([]Input, len(group))
	for at, i := range group {
		own[at] = inputs[i]
	}
	outputs, err := p.run(ctx, own)
	for at, output := range outputs {
		results[group[at]] = output
	}
	return err
}

func (m *Model) runGroups(ctx context.Context, inputs []Input, groups [][]int) ([][]float32, error) {
	cores := runtime.GOMAXPROCS(0)
	count := min(cores, len(groups), maxPasses)
	for len(m.passes) < count {
		m.passes = append(m.passes, &pass{Model: m})
	}
	var taken, running atomic.Int64
	running.Store(int64(count))
	results := make([][]float32, len(inputs))
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range m.passes[:count] {
		p.cores = func() int {
			n := int(running.Load())
			return (cores + n - 1) / n
		}
		group.Go(func() (err error) {
			defer running.Add(-1)
			for err == nil {
				next := int(taken.Add(1)) - 1
				if next >= len(groups) {
					break
				}
				err = p.runGroup(ctx, inputs, groups[next], results)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}

func (m *Model) checkInput(in Input) error {
	switch {
	case len(in.IDs) == 0:
		return errors.New("it has no tokens")
	case len(in.IDs) > m.MaxTokens:
		return fmt.Errorf("it has %d tokens, and the model reads at most %d", len(in.IDs), m.MaxTokens)
	case len(in.Types) > 0 && len(in.Types) != len(in.IDs):
		return fmt.Errorf("it has %d tokens but %d token types", len(in.IDs), len(in.Types))
	}
	for i, id := range in.IDs {
		if id < 0 || int(id) >= m.words.Shape[0] {
			return fmt.Errorf("the model has no token %d, so the tokenizer is not its own", id)
		}
		if m.types != nil && len(in.Types) > 0 && (in.Types[i] < 0 || int(in.Types[i]) >= m.TokenTypes) {
			return fmt.Errorf("the model has no token type %d, so the tokenizer is not its own", in.Types[i])
		}
	}
	return nil
}
