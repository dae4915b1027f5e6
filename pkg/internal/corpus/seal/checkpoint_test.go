package seal

import (
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
)

func fixture(t *testing.T, name string) string {
	data, err := os.ReadFile("../../../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestSealDamage(t *testing.T) {
	file := fixture(t, "timestamps/checkpoint")
	entries := ledger.Parse(fixture(t, "baseline/research/raw/.fetches.jsonl")).Entries
	whole, err := Open(file)
	if err != nil || !whole.Covers(entries) || !whole.Covers(append(slices.Clone(entries), entries[0])) {
		t.Fatalf("the seal does not cover its own ledger: %v", err)
	}
	// Base64 has spare bits, so a changed file may still say the very same.
	for at := range len(file) {
		for _, bit := range []byte{0x01, 0x20, 0x80} {
			damaged := []byte(file)
			damaged[at] ^= bit
			if c, err := Open(string(damaged)); err == nil && (!reflect.DeepEqual(c, whole) || at < strings.Index(file, "\n\n")) {
				t.Errorf("a change to byte %d passes as %+v", at, c)
			}
		}
	}
	for i, entry := range entries {
		edited, swapped := slices.Clone(entries), slices.Clone(entries)
		edited[i] = &ledger.Entry{Text: strings.Replace(entry.Text, ":", ": ", 1)}
		swapped[i], swapped[(i+1)%len(entries)] = entries[(i+1)%len(entries)], entry
		if whole.Covers(entries[:i]) || whole.Covers(edited) || whole.Covers(swapped) {
			t.Errorf("a cut, an edit or a swap at entry %d passes", i+1)
		}
	}
}

// Package tlog builds the same tree another way, from stored hashes.
func TestRootIsRFC6962(t *testing.T) {
	var entries []*ledger.Entry
	var stored []tlog.Hash
	read := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, _ error) {
		for _, i := range indexes {
			hashes = append(hashes, stored[i])
		}
		return hashes, nil
	})
	for n := range int64(70) {
		entries = append(entries, &ledger.Entry{Text: strconv.FormatInt(n, 10)})
		added, err := tlog.StoredHashes(n, []byte(entries[n].Text), read)
		stored = append(stored, added...)
		if want, treeErr := tlog.TreeHash(n+1, read); err != nil || treeErr != nil || Root(entries) != want {
			t.Fatalf("%d entries: got %v, want %v (%v, %v)", n+1, Root(entries), want, err, treeErr)
		}
	}
}
