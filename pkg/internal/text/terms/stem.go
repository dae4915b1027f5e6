package terms

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

const longestStemmed = 40

type stemmed struct{ word, stem string }

// Most of any text is a few thousand words, and stemming is slow.
var (
	recentStems [1 << 14]atomic.Pointer[stemmed]
	stemSeed    = maphash.MakeSeed()
)

// Stem returns the term for a word: lowercase, without Latin accents or an
// English ending.
func Stem(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r < '0' || r > '9' }) { // numbers would crowd out the words
		return word
	}
	if len(word) > longestStemmed {
		return stem(word)
	}
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	known := slot.Load()
	if known == nil || known.word != word {
		word = strings.Clone(word) // or it would keep its whole page in memory
		known = &stemmed{word, stem(word)}
		slot.Store(known)
	}
	return known.stem
}

func stem(word string) string {
	if utf8.RuneCountInString(word) != len(word) {
		word = norm.NFC.String(strings.Map(dropAccent, norm.NFKD.String(word)))
	}
	word = strings.ToLower(word) // only now, since NFKD makes capitals of letters such as 𝐀
	if len(word) <= 2 || len(word) > longestStemmed {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

func dropAccent(r rune) rune {
	if '\u0300' <= r && r <= '\u036F' {
		return -1
	}
	return r
}
