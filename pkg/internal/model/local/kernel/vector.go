//go:build amd64 || arm64

package kernel

//go:noescape
func tileVector(t *tile)

//go:noescape
func geluVector(x *float32, n int, constants *[8]float32)

// softmaxVector takes powers of two, so its scale includes log2(e).
//
//go:noescape
func softmaxVector(x *float32, n int, scale float32, constants *[8]float32)

//go:noescape
func addNormVector(x, residual, gain, bias *float32, n int, epsilon float32)
