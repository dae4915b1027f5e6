package kernel

import (
	"math"
	"slices"
)

func tilePortable(t *tile) {
	for r := range tileRows {
		a := t.a[r*t.aStride:][:t.depth]
		for col := 0; col < Panel; col += 4 {
			start := t.start[r*t.startStride+col:][:4]
			s0, s1, s2, s3 := start[0], start[1], start[2], start[3]
			for k, v := range a {
				b := t.b[k*Panel+col:][:4]
				s0, s1, s2, s3 = s0+v*b[0], s1+v*b[1], s2+v*b[2], s3+v*b[3]
			}
			c := t.c[r*t.cStride+col:][:4]
			c[0], c[1], c[2], c[3] = s0, s1, s2, s3
		}
	}
}

func geluPortable(x []float32) {
	for i, v := range x {
		x[i] = v / 2 * float32(1+math.Erf(float64(v)/math.Sqrt2))
	}
}

func softmaxPortable(x []float32, scale float32) {
	highest := slices.Max(x)
	var sum float32
	for i, v := range x {
		x[i] = float32(math.Exp(float64((v - highest) * scale)))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}

func addNormPortable(x, residual, gain, bias []float32, epsilon float32) {
	var sum, squares float64
	for i := range x {
		x[i] += residual[i]
		sum += float64(x[i])
	}
	mean := float32(sum / float64(len(x)))
	for i := range x {
		x[i] -= mean
		squares += float64(x[i] * x[i])
	}
	scale := float32(1 / math.Sqrt(squares/float64(len(x))+float64(epsilon)))
	for i := range x {
		x[i] = x[i]*scale*gain[i] + bias[i]
	}
}
