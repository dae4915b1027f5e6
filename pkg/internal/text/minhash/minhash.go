// Package minhash tells when two captures are copies of one document, by
// MinHash over runs of five words. The corpus format fixes every constant, so
// that all tools agree. In a script without spaces, each character is a word.
package minhash

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

const (
	slots         = 128
	slotsInCommon = 32
	shortInCommon = 64
	shingleWords  = 5
	minShingles   = 40

	fnvOffset = 2166136261
	fnvPrime  = 16777619
)

// Sketch stands for a text.
type Sketch struct {
	slots [slots]uint32
	// isShort says that the text has so few runs that one shared phrase is a large part of it.
	isShort bool
}

// Of returns the sketch of a text, or nil if it has no word.
func Of(text string) *Sketch { return sketchOf(wordsOf(text, isWordPart)) }

// OfLongLatin is [Of] as the first package format has it. Only a-z and 0-9 make
// words, and a short text has no sketch.
func OfLongLatin(text string) *Sketch {
	sketch := sketchOf(wordsOf(text, func(r rune) bool { return r < utf8.RuneSelf && isWordPart(r) }))
	if sketch == nil || sketch.isShort {
		return nil
	}
	return sketch
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func sketchOf(words string, starts []int) *Sketch {
	if words == "" {
		return nil
	}
	sketch := new(Sketch)
	for k := range sketch.slots {
		sketch.slots[k] = math.MaxUint32
	}
	seen, length := make(map[string]struct{}, len(starts)), min(shingleWords, len(starts)-1)
	for i := 0; i+length < len(starts); i++ {
		shingle, before := words[starts[i]:starts[i+length]-1], len(seen)
		if seen[shingle] = struct{}{}; len(seen) > before {
			sketch.add(shingle)
		}
	}
	sketch.isShort = len(seen) < minShingles
	return sketch
}

// wordsOf returns the words outside web URLs, each with a space after it, and
// where they start. The last offset is the end.
func wordsOf(text string, inWord func(rune) bool) (words string, starts []int) {
	// Full case mapping keeps the dot of İ.
	text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307")) + " "
	joined, starts := make([]byte, 0, len(text)), []int{0}
	for i := 0; i < len(text); {
		if text[i] == 'h' && (strings.HasPrefix(text[i:], "http://") || strings.HasPrefix(text[i:], "https://")) {
			i += strings.IndexFunc(text[i:], endsURL)
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		isPart := inWord(r)
		if i += size; isPart {
			joined = utf8.AppendRune(joined, r)
		}
		if (!isPart || terms.IsUnspaced(r)) && len(joined) > starts[len(starts)-1] {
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
	least := &s.slots
	for k := uint32(0); k < slots; k += 8 {
		a, b, c, d := fnvOffset^k, fnvOffset^(k+1), fnvOffset^(k+2), fnvOffset^(k+3)
		e, f, g, h := fnvOffset^(k+4), fnvOffset^(k+5), fnvOffset^(k+6), fnvOffset^(k+7)
		for i := range len(shingle) {
			x := uint32(shingle[i])
			a, b, c, d = (a^x)*fnvPrime, (b^x)*fnvPrime, (c^x)*fnvPrime, (d^x)*fnvPrime
			e, f, g, h = (e^x)*fnvPrime, (f^x)*fnvPrime, (g^x)*fnvPrime, (h^x)*fnvPrime
		}
		least[k], least[k+1], least[k+2], least[k+3] = min(least[k], a), min(least[k+1], b), min(least[k+2], c), min(least[k+3], d)
		least[k+4], least[k+5], least[k+6], least[k+7] = min(least[k+4], e), min(least[k+5], f), min(least[k+6], g), min(least[k+7], h)
	}
}

// Matches reports whether two sketches are of the same document. Nil matches nothing.
func (s *Sketch) Matches(other *Sketch) bool {
	if s == nil || other == nil {
		return false
	}
	equal := 0
	for k := range s.slots {
		if s.slots[k] == other.slots[k] {
			equal++
		}
	}
	return equal >= shortInCommon || equal >= slotsInCommon && !s.isShort && !other.isShort
}
