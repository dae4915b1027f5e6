// Package soak sizes and seeds the tests that inject faults. They are quick and repeatable by
// default. With CITEKIT_SOAK=1 they run for longer, on a new seed each time.
package soak

import (
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
)

func enabled() bool { return os.Getenv("CITEKIT_SOAK") == "1" }

// Rounds returns long in a soak, and otherwise quick.
func Rounds(quick, long int) int {
	if enabled() {
		return long
	}
	return quick
}

// Rand returns a generator for one goroutine, and logs its seed. CITEKIT_SEED repeats a run.
func Rand(t testing.TB) *rand.Rand {
	t.Helper()
	seed := uint64(1)
	if text := os.Getenv("CITEKIT_SEED"); text != "" {
		var err error
		if seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			t.Fatalf("CITEKIT_SEED: %v", err)
		}
	} else if enabled() {
		seed = rand.Uint64()
	}
	t.Logf("CITEKIT_SEED=%d", seed)
	return rand.New(rand.NewPCG(seed, 0))
}
