// Package likeness tells when two captures are copies of one document, by
// MinHash over runs of five words. The corpus format fixes every constant, so
// that all tools agree. Only the words of a-z and 0-9 count, so it cannot
// compare texts in other scripts.
package likeness

import (
	"math"
	"regexp"
	"strings"
	"sync"
)

const (
	slots         = 128
	slotsInCommon = 32
	shingleWords  = 5
	fewestRuns    = 40

	fnvOffset = 2166136261
	fnvPrime  = 16777619
)

// Sketch stands for a text.
type Sketch [slots]uint32

var webURL = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`https?://[^\s\p{Z}\x{FEFF}\v]*`) })

// Of returns the sketch of a text, or nil if it is too short to compare.
func Of(text string) *Sketch {
	// Full case mapping keeps the dot of İ, and the dot then ends a word.
	text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307"))
	words := strings.FieldsFunc(webURL().ReplaceAllString(text, " "), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	shingles := map[string]bool{}
	for i := 0; i+shingleWords <= len(words); i++ {
		shingles[strings.Join(words[i:i+shingleWords], " ")] = true
	}
	if len(shingles) < fewestRuns {
		return nil
	}
	sketch := new(Sketch)
	for k := range sketch {
		sketch[k] = math.MaxUint32
	}
	for shingle := range shingles {
		sketch.add(shingle)
	}
	return sketch
}

// add runs four FNV-1a hashes at a time, since each one waits on its multiply.
func (s *Sketch) add(shingle string) {
	for k := uint32(0); k < slots; k += 4 {
		a, b, c, d := fnvOffset^k, fnvOffset^(k+1), fnvOffset^(k+2), fnvOffset^(k+3)
		for i := range len(shingle) {
			x := uint32(shingle[i])
			a, b, c, d = (a^x)*fnvPrime, (b^x)*fnvPrime, (c^x)*fnvPrime, (d^x)*fnvPrime
		}
		s[k], s[k+1], s[k+2], s[k+3] = min(s[k], a), min(s[k+1], b), min(s[k+2], c), min(s[k+3], d)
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
