package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

func randomValues(random *rand.Rand, n int, spread float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(random.NormFloat64() * spread)
	}
	return x
}

// randomMatrix has gaps between its rows, and nothing after the last.
func randomMatrix(random *rand.Rand, rows, cols int) Matrix {
	stride := cols + random.IntN(20)
	return Matrix{randomValues(random, (rows-1)*stride+cols, 1), rows, cols, stride}
}

func checkClose(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("value %d of %d is %g, want %g", i, len(want), got[i], want[i])
		}
	}
}

func needVectors(t *testing.T) {
	if !hasVectors {
		t.Skip("this processor runs only the portable kernels")
	}
}

func TestMul(t *testing.T) {
	t.Run("vector", func(t *testing.T) {
		needVectors(t)
		testMul(t)
	})
	t.Run("portable", func(t *testing.T) {
		defer func(had bool) { hasVectors = had }(hasVectors)
		hasVectors = false
		testMul(t)
	})
}

func testMul(t *testing.T) {
	random := soak.Rand(t)
	var packed Packed
	for round := range soak.Rounds(150, 5000) {
		rows, depth, cols := 1+random.IntN(20), 1+random.IntN(40), 1+random.IntN(90)
		if round%15 == 0 {
			depth += blockDepth - 10
		}
		a, b, c := randomMatrix(random, rows, depth), randomMatrix(random, depth, cols), randomMatrix(random, rows, cols)
		packed.Resize(depth, cols)
		if random.IntN(2) == 0 {
			packed.Set(b)
		} else {
			packed.SetTransposed(transpose(b))
		}
		var bias []float32
		if random.IntN(2) == 0 {
			bias = randomValues(random, cols, 1)
		}
		want := Matrix{slices.Clone(c.Data), rows, cols, c.Stride} // so the gaps must not change
		for i := range rows {
			for j := range cols {
				var sum float64
				if bias != nil {
					sum = float64(bias[j])
				}
				for k, v := range a.Row(i) {
					sum += float64(v) * float64(b.Row(k)[j])
				}
				want.Row(i)[j] = float32(sum)
			}
		}
		Mul(c, a, packed, bias)
		checkClose(t, c.Data, want.Data, 2e-4)
	}
}

func transpose(m Matrix) (t Matrix) {
	t.Resize(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			t.Row(j)[i] = v
		}
	}
	return t
}

// comparePortable gives both versions the same values, small and large, with more after them that must not change.
func comparePortable(t *testing.T, tolerance float64, kernel, portable func([]float32)) {
	needVectors(t)
	random := soak.Rand(t)
	for range soak.Rounds(200, 5000) {
		n := Lanes * (1 + random.IntN(40))
		got := randomValues(random, n+Lanes, math.Pow(10, float64(random.IntN(7)-2)))
		want := slices.Clone(got)
		kernel(got[:n])
		portable(want[:n])
		checkClose(t, got, want, tolerance)
	}
}

func TestGELU(t *testing.T) { comparePortable(t, 2e-6, GELU, geluPortable) }

func TestSoftmax(t *testing.T) {
	padded := func(softmax func([]float32, float32)) func([]float32) {
		return func(x []float32) {
			x[len(x)-1] = float32(math.Inf(-1))
			softmax(x, 0.3)
		}
	}
	comparePortable(t, 2e-6, padded(Softmax), padded(softmaxPortable))
}

func TestAddNorm(t *testing.T) {
	random := soak.Rand(t)
	residual, gain, bias := randomValues(random, 400, 0.1), randomValues(random, 400, 1), randomValues(random, 400, 1)
	comparePortable(t, 1e-5,
		func(x []float32) { AddNorm(x, residual, gain, bias, 1e-3) },
		func(x []float32) { addNormPortable(x, residual, gain, bias, 1e-3) })
}

// BenchmarkMul is the first feed-forward product of a base model, on 220 tokens.
func BenchmarkMul(b *testing.B) {
	const rows, depth, cols = 220, 768, 3072
	var in, out Matrix
	var weights Packed
	in.Resize(rows, depth)
	out.Resize(rows, cols)
	weights.Resize(depth, cols)
	weights.Set(randomMatrix(soak.Rand(b), depth, cols))
	for b.Loop() {
		Mul(out, in, weights, nil)
	}
	b.ReportMetric(2*rows*depth*cols*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
}
