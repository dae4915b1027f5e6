package terms

import (
	"iter"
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
	const usual = 6
	s := Set{make([]string, 0, usual), make([]string, 0, usual)}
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
	name, _, found := strings.Cut(field, ":")
	excluded := len(field) > 2 && field[0] == '-' && field[1] != '-'
	return excluded || found && slices.Contains([]string{"site", "filetype", "after", "before"}, strings.ToLower(name))
}

// In returns the terms that text holds.
func (s Set) In(text string) Found { return s.search(text, 0, len(s.Stems)) }

// AtLeast reports whether the texts hold n of the terms between them.
func (s Set) AtLeast(n int, texts ...string) bool {
	var found Found
	for _, text := range texts {
		found = s.search(text, found, n)
	}
	return found.Count() >= n
}

// search adds the terms of text to found, until that has enough.
func (s Set) search(text string, found Found, enough int) Found {
	if found.Count() >= enough {
		return found
	}
	for word := range s.likelyWords(text) {
		stem := ""
		for i, wanted := range s.Stems {
			if found.Has(i) || !mayStemTo(word, wanted) {
				continue
			}
			same := word == s.Words[i] || len(word) == len(s.Words[i]) && strings.EqualFold(word, s.Words[i]) && isASCII(word)
			if stem == "" && !same {
				stem = Stem(word)
			}
			if !same && stem != wanted {
				continue
			}
			if found |= 1 << i; found.Count() >= enough {
				return found
			}
		}
	}
	return found
}

// likelyWords is [Words], less most of those that start as no term does.
func (s Set) likelyWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !isASCII(text) {
			Words(text)(yield)
			return
		}
		var initials uint32 // by the low bits of a byte, which letter case leaves alone
		for _, stem := range s.Stems {
			initials |= 1 << (stem[0] & 31)
		}
		var inWord uint32
		for i := 0; i < len(text); i++ {
			// One rare branch costs less than finding the end of every word.
			letter := alphanumeric[text[i]]
			if starts := letter &^ inWord; starts&(initials>>(text[i]&31)) != 0 {
				start := i
				for i+1 < len(text) && alphanumeric[text[i+1]] != 0 {
					i++
				}
				if !yield(text[start : i+1]) {
					return
				}
			}
			inWord = letter
		}
	}
}

func isASCII(text string) bool {
	var all byte
	for i := range len(text) {
		all |= text[i]
	}
	return all < utf8.RuneSelf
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
