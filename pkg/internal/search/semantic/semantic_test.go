package semantic

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/testscripts/soak"
)

type memoryStore [][]byte

func (s *memoryStore) All() iter.Seq[[]byte]       { return slices.Values(*s) }
func (s *memoryStore) Add(data []byte, _ []string) { *s = append(*s, data) }

func countBytes(_ context.Context, texts []string, _ bool) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = make([]float32, 16)
		for _, b := range []byte(text) {
			vectors[i][b%16]++
		}
	}
	return vectors, nil
}

func TestDamagedStore(t *testing.T) {
	var documents []Document
	for n := range 2 * batchSize {
		documents = append(documents, Document{Text: fmt.Sprintf("The harbour keeps a record of every ship that calls, and this is part %d.", n)})
	}
	fill := func(store *memoryStore) (x *Index, embedded int) {
		x = New(documents, countBytes)
		if err := x.Fill(t.Context(), store, func(_, total int) { embedded = total }); err != nil {
			t.Fatal(err)
		}
		return x, embedded
	}
	var whole memoryStore
	want, _ := fill(&whole)
	random := soak.Rand(t)
	for round := range 100 {
		damaged := slices.Clone(whole[0])
		if at := random.IntN(len(damaged)); round%2 == 0 {
			damaged[at] ^= 1 << random.IntN(8)
		} else {
			damaged = damaged[:at]
		}
		got, embedded := fill(&memoryStore{damaged, whole[1]})
		if embedded != batchSize {
			t.Fatalf("round %d: embedded %d passages, want the damaged batch", round, embedded)
		}
		for k, v := range want.vectors {
			if !slices.Equal(got.vectors[k], v) {
				t.Fatalf("round %d: a vector differs", round)
			}
		}
	}
}

func TestTruncate(t *testing.T) {
	for _, piece := range []string{"word ", "1,", "锁", "é9"} {
		text := strings.Repeat(piece, 1000)
		got := truncate(text, maxTokens)
		if size := openai.Tokens(got); size > maxTokens || size < maxTokens/2 || !utf8.ValidString(got) || !strings.HasPrefix(text, got) {
			t.Errorf("%q: cut to %d tokens, %q", piece, size, got)
		}
	}
}
