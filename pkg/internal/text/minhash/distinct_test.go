package minhash

import (
	"slices"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

func pairByPair(sketches []*Sketch) (firsts []int) {
	placed := make([]bool, len(sketches))
	var place func(int)
	place = func(i int) {
		placed[i] = true
		for other := range sketches {
			if !placed[other] && sketches[i].Matches(sketches[other]) {
				place(other)
			}
		}
	}
	for i := range sketches {
		if !placed[i] {
			firsts = append(firsts, i)
			place(i)
		}
	}
	return firsts
}

func TestDistinctAgreesWithEveryPair(t *testing.T) {
	random := soak.Rand(t)
	for _, count := range []int{20, 200, 201, 600} {
		var sketches []*Sketch
		for i := range count {
			sketch := new(Sketch)
			for k := range sketch.slots {
				sketch.slots[k] = random.Uint32()
			}
			// Each shares with an earlier one just enough, or just too little.
			for _, k := range random.Perm(slots)[:min(i, 1)*(slotsInCommon-random.IntN(2))] {
				sketch.slots[k] = sketches[i/2].slots[k]
			}
			sketches = append(sketches, sketch)
		}
		sketches[1], sketches[2] = nil, nil
		random.Shuffle(count, func(a, b int) { sketches[a], sketches[b] = sketches[b], sketches[a] })
		if got, want := Distinct(sketches), pairByPair(sketches); !slices.Equal(got, want) || len(want) < count/4 || len(want) == count {
			t.Errorf("of %d: got %v, want %v", count, got, want)
		}
	}
}
