package crcfile

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

func drawContent(t *rapid.T) []byte {
	content := make([]byte, rapid.SampledFrom([]int{1, 7, contentSize, contentSize + 1, 3 * contentSize, 5000}).Draw(t, "size"))
	_, _ = rand.NewChaCha8([32]byte{rapid.Byte().Draw(t, "seed")}).Read(content)
	return content
}

func read(label string, file []byte, offset, length int) ([]byte, error) {
	f, err := Open(label, bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	return f.Append([]byte("kept"), offset, length)
}

func TestRoundTrip(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		content := drawContent(t)
		offset := rapid.IntRange(0, len(content)).Draw(t, "offset")
		length := rapid.IntRange(0, len(content)-offset).Draw(t, "length")
		got, err := read("a", Format("a", content), offset, length)
		if err != nil || string(got) != "kept"+string(content[offset:offset+length]) {
			t.Fatalf("got %d wrong bytes, and %v", len(got), err)
		}
		if _, err := read("a", Format("a", content), offset, len(content)-offset+1); !errors.Is(err, ErrDamaged) {
			t.Fatalf("a read past the end gave %v", err)
		}
	})
}

func TestDamage(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		content := drawContent(t)
		file := Format("a", content)
		at := rapid.IntRange(0, len(file)-1).Draw(t, "at")
		flipped, other := slices.Clone(file), slices.Clone(content)
		flipped[at] ^= 1 << rapid.IntRange(0, 7).Draw(t, "bit")
		other[0]++
		damaged := map[string][]byte{
			"a flipped bit":        flipped,
			"a cut":                file[:at],
			"another label":        Format("b", content),
			"zeros":                slices.Concat(file[:headerSize], make([]byte, len(file)-headerSize)),
			"another file's pages": slices.Concat(file[:headerSize], Format("a", other)[headerSize:]),
		}
		if pages := file[headerSize:]; len(pages) >= 2*pageSize {
			damaged["swapped pages"] = slices.Concat(file[:headerSize], pages[pageSize:2*pageSize], pages[:pageSize], pages[2*pageSize:])
		}
		for name, data := range damaged {
			if _, err := read("a", data, 0, len(content)); !errors.Is(err, ErrDamaged) {
				t.Fatalf("%s gave %v", name, err)
			}
		}
	})
}
