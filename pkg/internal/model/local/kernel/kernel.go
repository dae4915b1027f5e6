// Package kernel is the arithmetic of a transformer: matrix products, GELU,
// softmax and layer normalisation, in float32.
//
// Each has a portable version, and one in assembly for amd64 (AVX2 with FMA)
// and arm64 (NEON). The assembly checks no bounds, so its callers here do.
// Nothing here starts a goroutine.
package kernel

import "math"

// Lanes is the multiple of which a slice's length must be for [GELU],
// [Softmax] and [AddNorm] to use vector instructions.
const Lanes = 8

func isVector(x []float32) bool { return hasVectors && len(x) > 0 && len(x)%Lanes == 0 }

// GELU applies the Gaussian error linear unit to each value.
func GELU(x []float32) {
	if isVector(x) {
		geluVector(&x[0], len(x), &geluConstants)
		return
	}
	geluPortable(x)
}

// Softmax turns x, times a positive scale, into probabilities.
// A value of minus infinity gets next to none, and so serves as padding.
func Softmax(x []float32, scale float32) {
	if isVector(x) {
		softmaxVector(&x[0], len(x), scale*math.Log2E, &expConstants)
		return
	}
	softmaxPortable(x, scale)
}

// AddNorm sets x to the layer normalisation of x + residual.
func AddNorm(x, residual, gain, bias []float32, epsilon float32) {
	if last := len(x) - 1; isVector(x) {
		_, _, _ = residual[last], gain[last], bias[last]
		addNormVector(&x[0], &residual[0], &gain[0], &bias[0], len(x), epsilon)
		return
	}
	addNormPortable(x, residual, gain, bias, epsilon)
}

// geluConstants are the coefficients, highest first, of p in
// erfc(x/√2) ≈ p(x)^-16 (Abramowitz and Stegun, 7.1.28), and then a half.
var geluConstants = [8]float32{
	0.0000430638 / 8, 0.0002765672 / (4 * math.Sqrt2), 0.0001520143 / 4,
	0.0092705272 / (2 * math.Sqrt2), 0.0422820123 / 2, 0.0705230784 / math.Sqrt2, 1, 0.5,
}

const ln2 = math.Ln2

// expConstants are the Taylor coefficients, highest first, of 2^x, and then the
// lowest exponent. That keeps clear of subnormal numbers, which are slow.
var expConstants = [8]float32{
	ln2 * ln2 * ln2 * ln2 * ln2 * ln2 / 720, ln2 * ln2 * ln2 * ln2 * ln2 / 120,
	ln2 * ln2 * ln2 * ln2 / 24, ln2 * ln2 * ln2 / 6, ln2 * ln2 / 2, ln2, 1, -64,
}
