package worddiff

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

type word struct {
	text, lower string
	start       int
	// paired says that the other text has this word in the same order.
	paired, differs bool
}

func (w word) is(other word) bool { return w.lower == other.lower }

type tokenized struct {
	text  string
	words []word
}

func tokenize(text string) tokenized {
	r := tokenized{text: text}
	for start := 0; start < len(text); {
		length := wordLength(text[start:])
		if length == 0 {
			start++
			continue
		}
		spelt := text[start : start+length]
		r.words = append(r.words, word{text: spelt, lower: strings.ToLower(strings.ReplaceAll(spelt, "’", "'")), start: start})
		start += length
	}
	return r
}

// wordLength keeps 4,200.5 and isn't whole. In a script without spaces each
// character is a word.
func wordLength(text string) int {
	var previous rune
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[min(len(text), i+utf8.RuneLen(r)):])
		switch {
		case terms.IsUnspaced(r) && i == 0:
			return utf8.RuneLen(r)
		case terms.IsUnspaced(r):
			return i
		case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
		case (r == '.' || r == ',' || r == '·') && unicode.IsDigit(previous) && unicode.IsDigit(next):
		case strings.ContainsRune("+-−#", r) && (unicode.IsUpper(previous) || previous == '+') && !unicode.In(next, unicode.Letter, unicode.Number): // AA+
		case (r == '\'' || r == '’') && previous == 'n' && next == 't':
		default:
			return i
		}
		previous = r
	}
	return len(text)
}

// pieces joins neighbours that differ into one piece.
func (r tokenized) pieces() Text {
	var text Text
	copied := 0
	for i := 0; i < len(r.words); i++ {
		if !r.words[i].differs {
			continue
		}
		start := r.words[i].start
		for i+1 < len(r.words) && r.words[i+1].differs {
			i++
		}
		if start > copied {
			text = append(text, Piece{Text: r.text[copied:start]})
		}
		copied = r.words[i].start + len(r.words[i].text)
		if strings.HasPrefix(r.text[copied:], "%") {
			copied++
		}
		text = append(text, Piece{r.text[start:copied], true})
	}
	if copied < len(r.text) {
		text = append(text, Piece{Text: r.text[copied:]})
	}
	return text
}

// compare returns the gaps between two texts, and sets which words are paired.
func compare(a, b []word) []Gap[word] {
	gaps := Gaps(a, b, func(w word) string { return w.lower })
	setPaired(a, gaps != nil)
	setPaired(b, gaps != nil)
	for _, gap := range gaps {
		setPaired(gap.A, false)
		setPaired(gap.B, false)
	}
	return gaps
}

func setPaired(words []word, paired bool) {
	for i := range words {
		words[i].paired = paired
	}
}

// occurrences yields each run of words that equals phrase.
func occurrences(words, phrase []word) iter.Seq[[]word] {
	return func(yield func([]word) bool) {
		for rest := words; len(phrase) > 0 && len(rest) >= len(phrase); rest = rest[1:] {
			if run := rest[:len(phrase)]; slices.EqualFunc(run, phrase, word.is) && !yield(run) {
				return
			}
		}
	}
}
