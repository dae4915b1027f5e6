package question

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

func TestParts(t *testing.T) {
	for asked, want := range map[string][]string{
		"What is it?":                              nil,
		"When and how are locks freed?":            {"When and how are locks freed?"},
		"What does the ? operator do?":             {"What does the ? operator do?"},
		"My disk is full; how do I free space?":    {"My disk is full; how do I free space?"},
		"How do I free space? My disk is full.":    {"How do I free space? My disk is full."},
		"My disk filled up, and why is that?":      {"My disk filled up, and why is that?"},
		"What are locks? List the lock modes.":     {"What are locks?", "List the lock modes."},
		"fares;  tides; fares":                     {"fares", "tides"},
		"What are locks, and why do rows vanish?":  {"What are locks?", "Why do rows vanish?"},
		"How do row locks work? When do they end?": {"How do row locks work?", "When do they end? (row locks)"},
		"锁何时释放？索引如何建立？":                            {"锁何时释放？", "索引如何建立？"},
	} {
		if got := Parts(asked); !slices.Equal(got, want) {
			t.Errorf("%s has the parts %q, want %q", asked, got, want)
		}
	}
}

func TestIsForeign(t *testing.T) {
	for text, want := range map[string]bool{
		"Wann fährt die Fähre?": true, "Quand part le bateau ?": true, "锁何时释放？": true,
		"When does the café open?": false, "advisory locks": false,
	} {
		if IsForeign(text) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestPartsLoseNoTerm(t *testing.T) {
	pieces := []string{"lock", "rows", "How", "when", "and", "and why", "it", ",", ";", "?", "? ", "？", "数据", "\n"}
	soak.Check(t, func(t *rapid.T) {
		asked := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "words"), " ")
		parts := Parts(asked)
		if all := Terms(asked); all.In(strings.Join(parts, " ")).Count() != len(all.Stems) {
			t.Fatalf("%q became %q", asked, parts)
		}
	})
}
