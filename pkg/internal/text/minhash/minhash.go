// Package minhash tells when two captures are copies of one document, by
// MinHash over runs of five words. The corpus format fixes every constant, so
// that all tools agree. Only the words of a-z and 0-9 count, so it cannot
// compare texts in other scripts.
package minhash

import (
	"math"
	"strings"
	"unicode"
)

const (
	slots         = 128
	slotsInCommon = 32
	shingleWords  = 5
	minShingles   = 40

	fnvOffset = 2166136261
	fnvPrime  = 16777619
)

// Sketch stands for a text.
type Sketch [slots]uint32

// Of returns the sketch of a text, or nil if it is too short to compare.
func Of(text string) *Sketch {
	sketch := new(Sketch)
	for k := range sketch {
		sketch[k] = math.MaxUint32
	}
	words, starts := wordsOf(text)
	seen := make(map[string]struct{}, len(starts))
	for i := 0; i+shingleWords < len(starts); i++ {
		shingle, before := words[starts[i]:starts[i+shingleWords]-1], len(seen)
		if seen[shingle] = struct{}{}; len(seen) > before {
			sketch.add(shingle)
		}
	}
	if len(seen) < minShingles {
		return nil
	}
	return sketch
}

// wordsOf returns the words outside web URLs, each with a space after it, and
// where they start. The last offset is the end.
func wordsOf(text string) (words string, starts []int) {
	// Full case mapping keeps the dot of İ, and the dot then ends a word.
	text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307")) + " "
	joined, starts := make([]byte, 0, len(text)), []int{0}
	for i := 0; i < len(text); i++ {
		if text[i] == 'h' && (strings.HasPrefix(text[i:], "http://") || strings.HasPrefix(text[i:], "https://")) {
			i += strings.IndexFunc(text[i:], endsURL)
		}
		if c := text[i]; 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			joined = append(joined, c)
		} else if len(joined) > starts[len(starts)-1] {
			joined = append(joined, ' ')
			starts = append(starts, len(joined))
		}
	}
	return string(joined), starts
}

func endsURL(r rune) bool {
	return r == ' ' || '\t' <= r && r <= '\r' || r > unicode.MaxASCII && (r == '\uFEFF' || unicode.Is(unicode.Z, r))
}

// add runs eight FNV-1a hashes at a time, since each one waits on its multiply.
func (s *Sketch) add(shingle string) {
	for k := uint32(0); k < slots; k += 8 {
		a, b, c, d := fnvOffset^k, fnvOffset^(k+1), fnvOffset^(k+2), fnvOffset^(k+3)
		e, f, g, h := fnvOffset^(k+4), fnvOffset^(k+5), fnvOffset^(k+6), fnvOffset^(k+7)
		for i := range len(shingle) {
			x := uint32(shingle[i])
			a, b, c, d = (a^x)*fnvPrime, (b^x)*fnvPrime, (c^x)*fnvPrime, (d^x)*fnvPrime
			e, f, g, h = (e^x)*fnvPrime, (f^x)*fnvPrime, (g^x)*fnvPrime, (h^x)*fnvPrime
		}
		s[k], s[k+1], s[k+2], s[k+3] = min(s[k], a), min(s[k+1], b), min(s[k+2], c), min(s[k+3], d)
		s[k+4], s[k+5], s[k+6], s[k+7] = min(s[k+4], e), min(s[k+5], f), min(s[k+6], g), min(s[k+7], h)
	}
}

// Matches reports whether two sketches are of the same document. Nil matches nothing.
func (s *Sketch) Matches(other *Sketch) bool {
	if s == nil || other == nil {
		return false
	}
	equal := 0
	for k := range s {
		if s[k] == other[k] {
			equal++
		}
	}
	return equal >= slotsInCommon
}
