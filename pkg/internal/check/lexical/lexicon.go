package lexical

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/language"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// word is what is known of one spelling, wherever it stands.
type word struct {
	// What is read for every token comes first, to share a line of the processor's cache.
	common   bool
	light    bool // it says little, so a paraphrase may drop it
	negation bool
	capital  bool
	digits   bool
	// isQuantity says that a number or a date may start with it.
	isQuantity bool
	hash       uint32 // of the stem, for postings

	stem, lower string
	// family is the start of a long stem, which "Armenia" and "Armenian" share.
	family string
	month  int // the one that it names, or 0
	// vocabulary is nil in English. Otherwise lower is the English of a listed word.
	vocabulary *language.Vocabulary
	// step is the place of the last digit of a numeral such as 150万, or 0.
	step float64
}

const familyBytes = 5

// Lexicon remembers the words that it has seen, since stemming is most of the
// cost of reading a page. It is not safe for concurrent use.
type Lexicon struct {
	words map[string]*word
	// vocabulary is nil for English. others is shared by the lexicons that [Lexicon.In] gives.
	vocabulary *language.Vocabulary
	others     map[*language.Vocabulary]*Lexicon
	// recent holds short spellings as integers, which is much quicker than the map.
	recent [1 << recentBits]struct {
		spelling uint64
		word     *word
	}
}

const recentBits = 14

// NewLexicon returns an empty Lexicon for English.
func NewLexicon() *Lexicon {
	l := &Lexicon{words: map[string]*word{}}
	l.others = map[*language.Vocabulary]*Lexicon{nil: l}
	return l
}

// In returns the Lexicon for a language. One without a vocabulary is read as English is.
func (l *Lexicon) In(name language.Language) *Lexicon {
	v := name.Vocabulary()
	if l.others[v] == nil {
		l.others[v] = &Lexicon{words: map[string]*word{}, vocabulary: v, others: l.others}
	}
	return l.others[v]
}

func (l *Lexicon) lookup(spelling string) *word {
	const longestPacked, goldenRatio = 8, 0x9E3779B97F4A7C15
	if len(spelling) > longestPacked {
		return l.learn(spelling)
	}
	var packed uint64 // never 0, since no word holds a NUL
	for i := range len(spelling) {
		packed = packed<<8 | uint64(spelling[i])
	}
	slot := &l.recent[packed*goldenRatio>>(64-recentBits)]
	if slot.spelling != packed {
		slot.spelling, slot.word = packed, l.learn(spelling)
	}
	return slot.word
}

func (l *Lexicon) learn(spelling string) *word {
	const mostWords = 200000
	if w := l.words[spelling]; w != nil {
		return w
	}
	if len(l.words) == mostWords {
		clear(l.words)
	}
	spelling = strings.Clone(spelling)
	if l.vocabulary != nil {
		l.words[spelling] = foreignWord(l.vocabulary, spelling)
		return l.words[spelling]
	}
	first, _ := utf8.DecodeRuneInString(spelling)
	w := &word{lower: strings.ReplaceAll(strings.ToLower(spelling), "’", "'"), capital: unicode.IsUpper(first), digits: isDigit(spelling[0])}
	if w.digits {
		w.lower = strings.ReplaceAll(w.lower, raisedPoint, ".")
	}
	w.negation = terms.IsNegation(w.lower)
	w.common = w.negation || terms.IsCommon(w.lower) && (len(spelling) == 1 || spelling != strings.ToUpper(spelling))
	if known := l.words[w.lower]; known != nil && known.lower == w.lower {
		w.stem = known.stem
	} else {
		w.stem = terms.Stem(regularForm(w.lower))
	}
	w.hash = hashOf(w.stem)
	w.light, w.month = isLight(w.stem), monthOf(w)
	w.isQuantity = w.digits || w.month != 0 || speltValue(w.lower) != 0
	if len(w.stem) >= familyBytes && !w.digits {
		w.family = w.stem[:familyBytes]
	}
	l.words[spelling] = w
	return w
}
