package terms

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// Set is the distinctive terms of a short text, such as a query or a topic.
// It holds the first 64.
type Set struct {
	Words []string // as first written
	Stems []string
}

// Found has one bit for each term of a [Set] that a text holds.
type Found uint64

// Count returns how many terms were found.
func (f Found) Count() int { return bits.OnesCount64(uint64(f)) }

// Has reports whether the term at index i was found.
func (f Found) Has(i int) bool { return f&(1<<i) != 0 }

// Distinctive returns the terms of a query, less common words, excluded words
// ("-word") and operators such as "site:".
func Distinctive(query string) Set {
	var s Set
	for field := range strings.FieldsSeq(query) {
		if isOperator(field) {
			continue
		}
		for word := range Words(field) {
			if stem := Stem(word); stem != "" && !IsCommon(word) && !slices.Contains(s.Stems, stem) && len(s.Stems) < 64 {
				s.Words, s.Stems = append(s.Words, word), append(s.Stems, stem)
			}
		}
	}
	return s
}

func isOperator(field string) bool {
	name, _, found := strings.Cut(strings.ToLower(field), ":")
	excluded := len(field) > 2 && field[0] == '-' && field[1] != '-'
	return excluded || found && slices.Contains([]string{"site", "filetype", "after", "before"}, name)
}

// In returns the terms that text holds.
func (s Set) In(text string) Found {
	var found Found
	for word := range Words(text) {
		stem := ""
		for i, wanted := range s.Stems {
			if found.Has(i) || !mayStemTo(word, wanted) {
				continue
			}
			if stem == "" && word != s.Words[i] {
				stem = Stem(word)
			}
			if word == s.Words[i] || stem == wanted {
				found |= 1 << i
			}
		}
		if found.Count() == len(s.Stems) {
			break
		}
	}
	return found
}

// mayStemTo spares most words the cost of stemming: a stem starts as its word
// does, up to its last two letters.
func mayStemTo(word, stem string) bool {
	for i := range max(1, len(stem)-2) {
		switch {
		case i == len(word):
			return false
		case word[i] >= utf8.RuneSelf:
			return true
		case word[i]|0x20 != stem[i]:
			return false
		}
	}
	return true
}
