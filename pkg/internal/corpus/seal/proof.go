package seal

import (
	"errors"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
)

// Prover makes RFC 6962 inclusion proofs for one ledger.
type Prover struct{ stored storedHashes }

type storedHashes []tlog.Hash

func (s storedHashes) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		if index >= int64(len(s)) {
			return nil, errors.New("the ledger has fewer entries than were sealed")
		}
		hashes[i] = s[index]
	}
	return hashes, nil
}

// NewProver hashes entries once, for any number of proofs.
func NewProver(entries []*ledger.Entry) (Prover, error) {
	var stored storedHashes
	for i, entry := range entries {
		more, err := tlog.StoredHashes(int64(i), []byte(entry.Text), stored)
		if err != nil {
			return Prover{}, err
		}
		stored = append(stored, more...)
	}
	return Prover{stored}, nil
}

// Prove returns the proof that c seals entry seq: a base64 hash on each line,
// from the leaf up. It is empty for a ledger of one entry.
func (p Prover) Prove(c Checkpoint, seq int) (string, error) {
	proof, err := tlog.ProveRecord(int64(c.Size), int64(seq-1), p.stored)
	return formatProof(proof), err
}

func formatProof(proof tlog.RecordProof) string {
	var text strings.Builder
	for _, hash := range proof {
		text.WriteString(hash.String() + "\n")
	}
	return text.String()
}

// Includes reports whether a proof shows that c seals the entry, at its seq.
func (c Checkpoint) Includes(entry *ledger.Entry, proof string) bool {
	// The library's arithmetic overflows, and never ends, on sizes near 2^63.
	const largest = 1 << 48
	var hashes tlog.RecordProof
	for line := range strings.FieldsSeq(proof) {
		hash, err := tlog.ParseHash(line)
		if err != nil {
			return false
		}
		hashes = append(hashes, hash)
	}
	return int64(c.Size) <= largest && formatProof(hashes) == proof &&
		tlog.CheckRecord(hashes, int64(c.Size), c.Root, int64(entry.Seq-1), tlog.RecordHash([]byte(entry.Text))) == nil
}
