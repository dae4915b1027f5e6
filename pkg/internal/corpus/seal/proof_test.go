package seal

import (
	"math"
	"strconv"
	"testing"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestProofs(t *testing.T) {
	random := soak.Rand(t)
	var head ledger.Head
	entries := make([]*ledger.Entry, 1100)
	for i := range entries {
		entries[i] = &ledger.Entry{Op: ledger.Scrape, URL: "file:" + strconv.Itoa(random.Int())}
		head.Append(entries[i])
	}
	prover, err := NewProver(entries)
	if err != nil {
		t.Fatal(err)
	}
	for size := 1; size < len(entries); size++ {
		c, later := Checkpoint{Size: size, Root: Root(entries[:size])}, Checkpoint{Size: size + 1, Root: Root(entries[:size+1])}
		if _, err := prover.Prove(c, size+1); err == nil {
			t.Fatalf("size %d: an unsealed entry has a proof", size)
		}
		for _, seq := range []int{1, size, 1 + random.IntN(size)} {
			entry := entries[seq-1]
			proof, err := prover.Prove(c, seq)
			if err != nil || !c.Includes(entry, proof) {
				t.Fatalf("entry %d of %d is not proved: %v", seq, size, err)
			}
			flipped := []byte(proof + "\n")
			if proof != "" {
				flipped = []byte(proof)
				flipped[random.IntN(len(flipped))] ^= 1 << random.IntN(8)
			}
			for name, passes := range map[string]bool{
				"a changed entry": c.Includes(&ledger.Entry{Seq: seq, Text: entry.Text + " "}, proof),
				"another place":   c.Includes(&ledger.Entry{Seq: seq + 1, Text: entry.Text}, proof),
				"no place":        c.Includes(&ledger.Entry{Text: entry.Text}, proof),
				"the next entry":  c.Includes(entries[seq], proof),
				"a changed proof": c.Includes(entry, string(flipped)),
				"a longer proof":  c.Includes(entry, proof+c.Root.String()+"\n"),
				"no proof":        size > 1 && c.Includes(entry, ""),
				"another seal":    later.Includes(entry, proof),
				"a vast size":     Checkpoint{Size: math.MaxInt, Root: c.Root}.Includes(entry, proof),
			} {
				if passes {
					t.Fatalf("entry %d of %d: %s passes", seq, size, name)
				}
			}
		}
	}
}
