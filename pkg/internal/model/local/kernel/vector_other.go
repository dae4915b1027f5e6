//go:build !amd64 && !arm64

package kernel

var hasVectors = false

const noVectors = "kernel: this processor has no vector kernels"

func tileVector(*tile)                                    { panic(noVectors) }
func geluVector(*float32, int, *[8]float32)               { panic(noVectors) }
func softmaxVector(*float32, int, float32, *[8]float32)   { panic(noVectors) }
func addNormVector(_, _, _, _ *float32, _ int, _ float32) { panic(noVectors) }
