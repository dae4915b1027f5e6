package soak

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// rapid takes its settings from flags alone. The command line is parsed later, and wins.
func init() {
	for name, value := range map[string]string{"rapid.seed": seed(), "rapid.checks": strconv.Itoa(Rounds(100, 2000))} {
		if err := flag.Set(name, value); err != nil {
			panic("CITEKIT_SEED: " + err.Error())
		}
	}
}

// Check is rapid.Check, with the seed and the number of cases that suit the run.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property) //nolint:forbidigo // the one call
}
