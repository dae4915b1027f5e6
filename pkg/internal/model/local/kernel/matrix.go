package kernel

// Panel is how many columns of a [Packed] matrix are stored together.
const Panel = 16

// RoundUp returns the least multiple of [Panel] that is at least n.
func RoundUp(n int) int { return (n + Panel - 1) / Panel * Panel }

// Matrix is a row-major view of numbers.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// Resize gives m a new shape, in its own memory if that is enough. Its values are then undefined.
func (m *Matrix) Resize(rows, cols int) {
	// An odd number of cache lines a row spreads a column over all the cache's sets.
	stride := RoundUp(cols) | Panel
	*m = Matrix{resize(m.Data, rows*stride), rows, cols, stride}
}

func resize(x []float32, n int) []float32 {
	if n > cap(x) {
		return make([]float32, n)
	}
	return x[:n]
}

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// SliceRows returns a view of the rows from, up to but not including to.
func (m Matrix) SliceRows(from, to int) Matrix {
	return Matrix{m.Data[from*m.Stride:], to - from, m.Cols, m.Stride}
}

// SliceCols returns a view of the columns from, up to but not including to.
func (m Matrix) SliceCols(from, to int) Matrix {
	return Matrix{m.Data[from:], m.Rows, to - from, m.Stride}
}

// Packed is the right-hand side of a product, in the order that [Mul] reads it:
// panel by panel, and row by row within each.
type Packed struct {
	data       []float32
	Rows, Cols int
}

// Resize gives p a new shape, in its own memory if that is enough. Its values are then undefined.
func (p *Packed) Resize(rows, cols int) {
	*p = Packed{resize(p.data, rows*RoundUp(cols)), rows, cols}
}

// SliceCols returns a view of the columns from, a multiple of [Panel], up to but not including to.
func (p Packed) SliceCols(from, to int) Packed {
	return Packed{p.data[from*p.Rows:], p.Rows, to - from}
}

// Set copies m, which has the shape of p.
func (p Packed) Set(m Matrix) {
	for r := range m.Rows {
		row := m.Row(r)
		for col := 0; col < m.Cols; col += Panel {
			dst := p.data[col*p.Rows+r*Panel:][:Panel]
			clear(dst[copy(dst, row[col:]):])
		}
	}
}

// SetTransposed copies the transpose of m, which has a row for each column of p.
func (p Packed) SetTransposed(m Matrix) {
	if m.Rows%Panel != 0 {
		clear(p.data[m.Rows/Panel*Panel*p.Rows:][:Panel*p.Rows])
	}
	col := 0
	for ; col+4 <= m.Rows; col += 4 {
		dst := p.data[col/Panel*Panel*p.Rows+col%Panel:]
		a := m.Row(col)
		b, c, d := m.Row(col + 1)[:len(a)], m.Row(col + 2)[:len(a)], m.Row(col + 3)[:len(a)]
		for k := range a {
			four := dst[k*Panel : k*Panel+4 : k*Panel+4]
			four[0], four[1], four[2], four[3] = a[k], b[k], c[k], d[k]
		}
	}
	for ; col < m.Rows; col++ {
		dst := p.data[col/Panel*Panel*p.Rows+col%Panel:]
		for k, v := range m.Row(col) {
			dst[k*Panel] = v
		}
	}
}
