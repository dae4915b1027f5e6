// Package seal signs a ledger and the files around it, and timestamps that signature.
//
// # Format
//
// A checkpoint is a C2SP signed note. Its lines are the key's name, the number
// of entries, the RFC 6962 Merkle root over those entries' lines, and the
// extension "key" with the verifier key. Each "files" extension then gives the hash
// and the name of one part of the project's other files; the first format has
// none. Readers ignore other extensions.
//
// # Promises
//
// [Open] accepts only a checkpoint that its own key signed, and
// [Checkpoint.Covers] only a ledger that starts with the sealed entries
// (TestSealDamage). Anyone can sign with a key of their own, so who sealed is
// known only by comparing [Checkpoint.Key] with a key that came another way.
package seal

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
)

// MaxBytes is the size of the largest checkpoint or timestamp that is read.
const MaxBytes = 1 << 20

const (
	keyExtension   = "key "
	filesExtension = "files "
)

// Checkpoint is a signer's word on the start of a ledger, and on the project's other files.
type Checkpoint struct {
	Key   string // the verifier key
	Size  int
	Root  tlog.Hash
	Files Files
}

// Root returns the Merkle root of entries, of which there must be some.
func Root(entries []*ledger.Entry) tlog.Hash {
	if len(entries) == 1 {
		return tlog.RecordHash([]byte(entries[0].Text))
	}
	left := 1 << (bits.Len(uint(len(entries)-1)) - 1)
	return tlog.NodeHash(Root(entries[:left]), Root(entries[left:]))
}

// Sign returns the checkpoint of entries and files. key is the signer's verifier key.
func Sign(entries []*ledger.Entry, files Files, signer note.Signer, key string) ([]byte, error) {
	if len(entries) == 0 {
		return nil, errors.New("there is no entry to seal")
	}
	text := fmt.Sprintf("%s\n%d\n%s\n%s%s\n", signer.Name(), len(entries), Root(entries), keyExtension, key)
	return note.Sign(&note.Note{Text: text + files.lines()}, signer)
}

// Open reads a checkpoint and verifies its signature. CRLF line endings, which
// git may have given the file, are no damage.
func Open(file string) (Checkpoint, error) {
	file = strings.ReplaceAll(file, "\r\n", "\n")
	_, rest, _ := strings.Cut(file, "\n"+keyExtension)
	key, _, _ := strings.Cut(rest, "\n")
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return Checkpoint{}, errors.New("it names no valid key")
	}
	signed, err := note.Open([]byte(file), note.VerifierList(verifier))
	if err != nil {
		return Checkpoint{}, fmt.Errorf("its key did not sign it: %w", err)
	}
	lines := strings.Split(signed.Text, "\n")
	if len(lines) < 5 {
		return Checkpoint{}, errors.New("it has too few lines")
	}
	size, sizeErr := strconv.Atoi(lines[1])
	root, rootErr := tlog.ParseHash(lines[2])
	if sizeErr != nil || rootErr != nil || size < 1 || strconv.Itoa(size) != lines[1] {
		return Checkpoint{}, errors.New("its size or its root is malformed")
	}
	return Checkpoint{key, size, root, parseFiles(lines[3:])}, nil
}

// Covers reports whether entries start with the very ones that were sealed.
func (c Checkpoint) Covers(entries []*ledger.Entry) bool {
	return len(entries) >= c.Size && Root(entries[:c.Size]) == c.Root
}

// Signer returns the key's name and id, which is enough for people to tell keys apart.
func (c Checkpoint) Signer() string {
	name, rest, _ := strings.Cut(c.Key, "+")
	id, _, _ := strings.Cut(rest, "+")
	return name + "+" + id
}
