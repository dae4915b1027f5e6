package transformer

import (
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/model/local/kernel"
)

// bandRows is how many tokens are multiplied by the same range of buckets.
// Fewer would waste less, since each token reaches only about half of those that its input does.
const bandRows = 12

// attention is the memory in which one core works on a head.
type attention struct {
	packed           kernel.Packed
	scores, byBucket kernel.Matrix
}

// attend fills p.context with what each row of p.queries draws from the values.
func (p *pass) attend(y *layer) {
	p.context.Resize(p.queries.Rows, p.Hidden)
	shares := min(p.cores(), p.Heads)
	for len(p.attentions) < shares {
		p.attentions = append(p.attentions, new(attention))
	}
	split(p.Heads, 1, shares, func(share, from, to int) {
		for head := from; head < to; head++ {
			for input := range len(p.starts) - 1 {
				p.attendHead(p.attentions[share], y, head, input)
			}
		}
	})
}

func (p *pass) attendHead(a *attention, y *layer, head, input int) {
	size, tokens := p.headSize(), p.starts[input+1]-p.starts[input]
	from, to := head*size, (head+1)*size
	queries, keys := p.rowsOf(p.queries, input).SliceCols(from, to), p.rowsOf(p.keys, input).SliceCols(from, to)

	a.packed.Resize(size, tokens)
	a.packed.SetTransposed(keys)
	a.packed.Cols = kernel.RoundUp(tokens)
	a.scores.Resize(queries.Rows, a.packed.Cols)
	kernel.Mul(a.scores, queries, a.packed, nil)
	if y.positionKeys != nil {
		p.addQueryTerm(a, queries, y.positionKeys.heads[head])
	}
	if y.positionQueries != nil {
		p.addKeyTerm(a, keys, y.positionQueries.heads[head])
	}

	scale := p.attentionScale()
	for i := range queries.Rows {
		row := a.scores.Row(i)
		for j := tokens; j < len(row); j++ {
			row[j] = float32(math.Inf(-1))
		}
		kernel.Softmax(row, scale)
	}
	a.packed.Resize(tokens, size)
	a.packed.Set(p.rowsOf(p.values, input).SliceCols(from, to))
	kernel.Mul(p.rowsOf(p.context, input).SliceCols(from, to), a.scores, a.packed, nil)
}

func (c *config) attentionScale() float32 {
	terms := 1
	for _, term := range []string{"c2p", "p2c"} {
		if slices.Contains(c.PositionTerms, term) {
			terms++
		}
	}
	return float32(1 / math.Sqrt(float64(terms*c.headSize())))
}

// setBuckets lists the bucket of each distance, from tokens-1 down to 1-tokens.
func (p *pass) setBuckets(tokens int) {
	p.buckets = p.buckets[:0]
	for distance := tokens - 1; distance > -tokens; distance-- {
		p.buckets = append(p.buckets, int32(p.positions.bucket(distance)))
	}
}

// multiplyBand scores a few tokens against the buckets of the distances from least to most.
func (p *pass) multiplyBand(a *attention, band kernel.Matrix, table kernel.Packed, least, most int) {
	from, to := p.positions.reach(least, most)
	a.byBucket.Resize(band.Rows, table.Cols)
	kernel.Mul(a.byBucket.SliceCols(from, to), band, table.SliceCols(from, to), nil)
}

// addQueryTerm adds to each score the product of its query and its distance ("c2p").
func (p *pass) addQueryTerm(a *attention, queries kernel.Matrix, table kernel.Packed) {
	last := p.keys.Rows - 1
	for from := 0; from < queries.Rows; from += bandRows {
		to := min(from+bandRows, queries.Rows)
		start := max(to-bandRows, 0) // a whole band is quicker than a short one
		p.multiplyBand(a, queries.SliceRows(start, to), table, from-last, to-1)
		for i := from; i < to; i++ {
			gatherRow(a.scores.Row(i), a.byBucket.Row(i-start), p.buckets[last-i:][:last+1])
		}
	}
}

// addKeyTerm adds to each score the product of its key and its distance ("p2c").
func (p *pass) addKeyTerm(a *attention, keys kernel.Matrix, table kernel.Packed) {
	last, queries := keys.Rows-1, a.scores.Rows
	for from := 0; from < keys.Rows; from += bandRows {
		to := min(from+bandRows, keys.Rows)
		start := max(to-bandRows, 0)
		p.multiplyBand(a, keys.SliceRows(start, to), table, 1-to, queries-1-from)
		for j := from; j < to; j++ {
			gatherColumn(a.scores.Data[j:], a.scores.Stride, a.byBucket.Row(j-start), p.buckets[last+j+1-queries:][:queries])
		}
	}
}

func gatherRow(scores, terms []float32, buckets []int32) {
	scores = scores[:len(buckets)]
	for j, bucket := range buckets {
		scores[j] += terms[bucket]
	}
}

// gatherColumn takes its buckets from the last row's to the first's.
func gatherColumn(scores []float32, stride int, terms []float32, buckets []int32) {
	at := len(buckets) * stride
	for _, bucket := range buckets {
		at -= stride
		scores[at] += terms[bucket]
	}
}
