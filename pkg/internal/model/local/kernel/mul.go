package kernel

const (
	// tileRows by Panel sums fill twelve of the sixteen AVX2 registers.
	tileRows = 6
	// A block of the right-hand side stays in the second-level cache while all rows pass over it.
	blockDepth = 1024
	blockCols  = 4 * Panel
)

// tile is one step of a product: c = start + a × b, for tileRows rows and one panel.
type tile struct {
	a, b, start, c                []float32
	aStride, startStride, cStride int
	depth                         int
	// ahead is memory that a later tile needs. The first depth values are prefetched.
	ahead []float32
}

func (t *tile) run() {
	if !hasVectors {
		tilePortable(t)
		return
	}
	const last = tileRows - 1
	_, _ = t.a[last*t.aStride+t.depth-1], t.b[t.depth*Panel-1]
	_, _ = t.start[last*t.startStride+Panel-1], t.c[last*t.cStride+Panel-1]
	tileVector(t)
}

var zeros [Panel]float32

// Mul sets c to a × b, plus bias in each row unless that is nil.
// A value does not depend on how the product is cut into calls.
func Mul(c, a Matrix, b Packed, bias []float32) {
	var t tile
	for k := 0; k < b.Rows; k += blockDepth {
		t.depth = min(blockDepth, b.Rows-k)
		for block := 0; block < b.Cols; block += blockCols {
			for row := 0; row < a.Rows; row += tileRows {
				for col := block; col < min(block+blockCols, b.Cols); col += Panel {
					at := col*b.Rows + k*Panel
					t.a, t.aStride, t.b = a.Data[row*a.Stride+k:], a.Stride, b.data[at:]
					t.c, t.cStride = c.Data[row*c.Stride+col:], c.Stride
					t.ahead = b.data[min(at+blockCols*b.Rows+min(row/tileRows, Panel-1)*t.depth, len(b.data)-1):]
					switch {
					case k > 0:
						t.start, t.startStride = t.c, t.cStride
					case bias != nil:
						t.start, t.startStride = bias[col:], 0
					default:
						t.start, t.startStride = zeros[:], 0
					}
					if rows, cols := min(tileRows, a.Rows-row), min(Panel, b.Cols-col); rows == tileRows && cols == Panel {
						t.run()
					} else if row > 0 || rows == tileRows {
						runEdge(t, a.Data[(row+rows-tileRows)*a.Stride+k:], rows, cols)
					} else {
						runRows(t, rows, cols)
					}
				}
			}
		}
	}
}

// runEdge computes a tile of which only some rows and columns exist. It reads
// a, six rows that end with those, and works in a copy of c.
func runEdge(t tile, a []float32, rows, cols int) {
	var sums [tileRows * Panel]float32
	wanted := sums[(tileRows-rows)*Panel:]
	for r := range rows {
		copy(wanted[r*Panel:], t.start[r*t.startStride:][:cols])
	}
	whole := tile{a: a, b: t.b, start: sums[:], c: sums[:], aStride: t.aStride, startStride: Panel, cStride: Panel, depth: t.depth, ahead: t.ahead}
	whole.run()
	for r := range rows {
		copy(t.c[r*t.cStride:][:cols], wanted[r*Panel:])
	}
}

// runRows computes a product of fewer rows than a tile has, each as a tile that repeats it.
func runRows(t tile, rows, cols int) {
	for r := range rows {
		one := t
		one.aStride, one.start, one.c = 0, t.start[r*t.startStride:], t.c[r*t.cStride:]
		runEdge(one, t.a[r*t.aStride:], 1, cols)
	}
}
