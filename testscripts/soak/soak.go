// Package soak sizes and seeds the property tests and the tests that inject faults. They are quick
// and repeatable by default. With CITEKIT_SOAK=1 they run for longer, on a new seed each time.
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

// Sweep marks a long test, which "make test-all" runs and "make test" leaves out.
func Sweep(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long sweep; make test-all runs it")
	}
}

// Rand returns a generator for one goroutine, and logs its seed. CITEKIT_SEED repeats a run.
func Rand(t testing.TB) *rand.Rand {
	t.Helper()
	number, err := strconv.ParseUint(seed(), 10, 64)
	if err != nil {
		t.Fatalf("CITEKIT_SEED: %v", err)
	}
	t.Logf("CITEKIT_SEED=%d", number)
	return rand.New(rand.NewPCG(number, 0))
}

func seed() string {
	if chosen := os.Getenv("CITEKIT_SEED"); chosen != "" {
		return chosen
	}
	if enabled() {
		return strconv.FormatUint(rand.Uint64(), 10)
	}
	return "1"
}
