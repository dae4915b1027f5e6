package transformer

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/citekit/citekit/pkg/internal/model/local/kernel"
	"github.com/citekit/citekit/pkg/internal/model/local/safetensors"
)

// pass runs one group of inputs at a time, and keeps its memory for the next.
type pass struct {
	*Model
	// cores says how many the pass may use now. That grows as other passes end.
	cores func() int

	// Each has a row for each token.
	state, queries, keys, values, context, attended, expanded, embedded kernel.Matrix

	starts     []int // the first row of each input, and the end of the last
	attentions []*attention
	buckets    []int32
}

// run returns a result for each input. There are several only if [Model.groupsOf] allows it.
func (p *pass) run(ctx context.Context, group []Input) ([][]float32, error) {
	p.starts = append(p.starts[:0], 0)
	for i, in := range group {
		p.starts = append(p.starts, p.starts[i]+len(in.IDs))
	}
	tokens := p.starts[len(group)]
	p.state.Resize(tokens, p.Hidden)
	clear(p.state.Data)
	for i, in := range group {
		if err := p.embed(in, p.rowsOf(p.state, i)); err != nil {
			return nil, err
		}
	}
	if p.positions != nil {
		p.setBuckets(tokens)
	}
	if p.conv != nil {
		p.keepWindows()
	}
	for i, y := range p.layers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		wanted := tokens
		if p.classifier != nil && i == len(p.layers)-1 {
			wanted = 1 // a classifier reads only the first token
		}
		p.encode(y, wanted)
		if i == 0 && p.conv != nil {
			p.convolve()
		}
	}
	results := make([][]float32, len(group))
	for i := range group {
		results[i] = p.result(p.rowsOf(p.state, i))
		for _, v := range results[i] {
			if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
				return nil, errors.New("the model gave a result that is not a number, so its weights are damaged")
			}
		}
	}
	return results, nil
}

// rowsOf returns the rows of x that belong to one input of the group.
func (p *pass) rowsOf(x kernel.Matrix, input int) kernel.Matrix {
	return x.SliceRows(p.starts[input], min(p.starts[input+1], x.Rows))
}

func (p *pass) embed(in Input, state kernel.Matrix) error {
	row := make([]float32, p.Hidden)
	add := func(token int, table *safetensors.Tensor, index int) error {
		if table == nil {
			return nil
		}
		err := table.Read(row, index*p.Hidden)
		addTo(state.Row(token), row)
		return err
	}
	for i, id := range in.IDs {
		var kind int
		if len(in.Types) > 0 {
			kind = int(in.Types[i])
		}
		if err := errors.Join(add(i, p.words, int(id)), add(i, p.types, kind), add(i, p.places, i)); err != nil {
			return err
		}
	}
	p.embeddingNorm.apply(state)
	return nil
}

// encode runs a layer, and leaves in p.state its output for the first wanted tokens.
func (p *pass) encode(y *layer, wanted int) {
	input := p.state.SliceRows(0, wanted)
	p.multiply(&p.queries, input, y.query, nil)
	p.multiply(&p.keys, p.state, y.key, nil)
	p.multiply(&p.values, p.state, y.value, nil)
	p.attend(y)
	p.multiply(&p.attended, p.context, y.attended, nil)
	y.attentionNorm.applyToSum(p.attended, input)
	p.multiply(&p.expanded, p.attended, y.expand, activations[p.Activation])
	p.multiply(&p.state, p.expanded, y.contract, nil)
	y.outputNorm.applyToSum(p.state, p.attended)
}

// keepWindows lays each token's embedding beside its neighbours', so that a convolution is a product.
func (p *pass) keepWindows() {
	p.embedded.Resize(p.state.Rows, p.Hidden*p.ConvWidth)
	clear(p.embedded.Data)
	for i := range p.state.Rows {
		window := p.embedded.Row(i)
		for offset := range p.ConvWidth {
			if j := i + offset - p.ConvWidth/2; j >= 0 && j < p.state.Rows {
				for k, v := range p.state.Row(j) {
					window[k*p.ConvWidth+offset] = v
				}
			}
		}
	}
}

// convolve adds the convolution that DeBERTa-v2 has beside its first layer.
func (p *pass) convolve() {
	p.multiply(&p.attended, p.embedded.SliceRows(0, p.state.Rows), p.conv, activations[p.ConvActivation])
	p.convNorm.applyToSum(p.state, p.attended)
}

func (p *pass) result(state kernel.Matrix) []float32 {
	if p.classifier != nil {
		p.multiply(&p.attended, state, p.pooler, activations[p.PoolerActivation])
		p.multiply(&p.state, p.attended, p.classifier, nil)
		return slices.Clone(p.state.Row(0))
	}
	mean := make([]float32, p.Hidden)
	for i := range state.Rows {
		addTo(mean, state.Row(i))
	}
	for i := range mean {
		mean[i] /= float32(state.Rows)
	}
	return mean
}

// multiply sets out to the layer's output for in. The activation may be nil.
func (p *pass) multiply(out *kernel.Matrix, in kernel.Matrix, by *linear, activation func([]float32)) {
	out.Resize(in.Rows, by.weights.Cols)
	split(out.Cols, kernel.Panel, p.cores(), func(_, from, to int) {
		part := out.SliceCols(from, to)
		kernel.Mul(part, in, by.weights.SliceCols(from, to), by.bias[from:to])
		if activation != nil {
			for i := range part.Rows {
				// Whole panels and the rest go apart, so that no split changes a result.
				row := part.Row(i)
				whole := len(row) / kernel.Panel * kernel.Panel
				activation(row[:whole])
				activation(row[whole:])
			}
		}
	})
}

// split cuts 0 to n, at multiples of unit, into at most the given shares, and does them all at once.
func split(n, unit, shares int, do func(share, from, to int)) {
	units := (n + unit - 1) / unit
	shares = min(shares, units)
	run := func(share int) { do(share, units*share/shares*unit, min(units*(share+1)/shares*unit, n)) }
	var others sync.WaitGroup
	for share := 1; share < shares; share++ {
		others.Go(func() { run(share) })
	}
	run(0)
	others.Wait()
}

func addTo(sum, x []float32) {
	for i, v := range x {
		sum[i] += v
	}
}

func (n norm) apply(x kernel.Matrix) {
	n.applyToSum(x, kernel.Matrix{Data: make([]float32, x.Cols), Rows: x.Rows, Cols: x.Cols})
}

func (n norm) applyToSum(x, residual kernel.Matrix) {
	for i := range x.Rows {
		kernel.AddNorm(x.Row(i), residual.Row(i), n.gain, n.bias, n.epsilon)
	}
}
