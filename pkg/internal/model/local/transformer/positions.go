package transformer

import (
	"math"

	"github.com/citekit/citekit/pkg/internal/model/local/kernel"
	"github.com/citekit/citekit/pkg/internal/sys/parallel"
)

// positions are DeBERTa's embeddings of the distance between two tokens.
// Each near distance has a bucket to itself, and far ones share buckets on a logarithmic scale.
type positions struct {
	embeddings  kernel.Matrix // a row for each bucket
	span        int           // buckets in each direction
	exact       int           // the last distance that has its own bucket, or 0 if all do
	maxDistance int
	from, to    int // the buckets that have been projected
}

// projection is the positions' embeddings as one layer's keys or queries. No input changes it.
type projection struct {
	by    *linear
	heads []kernel.Packed // a column for each bucket
}

// bucket gives the bucket for a query's place minus a key's.
func (p *positions) bucket(distance int) int {
	if far := max(distance, -distance); p.exact > 0 && far > p.exact {
		// Each step is rounded to float32, as in training, since the result is rounded up.
		log := func(x float32) float32 { return float32(math.Log(float64(x))) }
		exact := float32(p.exact)
		share := log(float32(far)/exact) / log(float32(p.maxDistance-1)/exact)
		distance = distance / far * (p.exact + int(math.Ceil(float64(float32(share*(exact-1))))))
	}
	return min(max(p.span+distance, 0), 2*p.span-1)
}

// reach returns the whole panels of buckets that the distances from least to most fall in.
func (p *positions) reach(least, most int) (from, to int) {
	return p.bucket(least) / kernel.Panel * kernel.Panel, min(kernel.RoundUp(p.bucket(most)+1), 2*p.span)
}

// projectPositions projects the buckets that an input of this length is the first to reach.
func (m *Model) projectPositions(tokens int) {
	p := m.positions
	from, to := p.reach(1-tokens, tokens-1)
	if p.to == 0 {
		p.from, p.to = from, from
	}
	if from >= p.from && to <= p.to {
		return
	}
	parallel.Each(m.layers, func(y *layer) {
		var scratch kernel.Matrix
		for _, target := range []*projection{y.positionKeys, y.positionQueries} {
			if target != nil {
				m.project(target, from, p.from, &scratch)
				m.project(target, p.to, to, &scratch)
			}
		}
	})
	p.from, p.to = min(from, p.from), max(to, p.to)
}

func (m *Model) project(target *projection, from, to int, scratch *kernel.Matrix) {
	if from >= to {
		return
	}
	size := m.headSize()
	if target.heads == nil {
		target.heads = make([]kernel.Packed, m.Heads)
		for h := range target.heads {
			target.heads[h].Resize(size, m.positions.embeddings.Rows)
		}
	}
	scratch.Resize(to-from, m.Hidden)
	kernel.Mul(*scratch, m.positions.embeddings.SliceRows(from, to), target.by.weights, target.by.bias)
	for h, head := range target.heads {
		head.SliceCols(from, to).SetTransposed(scratch.SliceCols(h*size, (h+1)*size))
	}
}
