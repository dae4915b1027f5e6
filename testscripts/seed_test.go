package testscripts

import (
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
)

// These stand for pkg/internal/dev/soak, which Go lets nothing outside pkg import.

func roundsFor(quick, long int) int {
	if os.Getenv("CITEKIT_SOAK") == "1" {
		return long
	}
	return quick
}

func seeded(t *testing.T) *rand.Rand {
	t.Helper()
	seed := uint64(1)
	if text := os.Getenv("CITEKIT_SEED"); text != "" {
		var err error
		if seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			t.Fatalf("CITEKIT_SEED: %v", err)
		}
	} else if os.Getenv("CITEKIT_SOAK") == "1" {
		seed = rand.Uint64()
	}
	t.Logf("CITEKIT_SEED=%d", seed)
	return rand.New(rand.NewPCG(seed, 0))
}
