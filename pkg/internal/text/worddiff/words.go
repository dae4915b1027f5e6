package worddiff

import (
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

type reading struct {
	text  string
	words []word
}

func read(text string) reading {
	r := reading{text: text}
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
		case (r == '.' || r == ',') && unicode.IsDigit(previous) && unicode.IsDigit(next):
		case (r == '\'' || r == '’') && previous == 'n' && next == 't':
		default:
			return i
		}
		previous = r
	}
	return len(text)
}

// pieces joins neighbours that differ into one piece.
func (r reading) pieces() Text {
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
		text = append(text, Piece{r.text[start:copied], true})
	}
	if copied < len(r.text) {
		text = append(text, Piece{Text: r.text[copied:]})
	}
	return text
}

// gap is what each text has between two words that they share.
type gap struct{ a, b []word }

// isSwap reports whether a few words stand in the place of a few others.
func (g gap) isSwap() bool {
	const few = 3
	return len(g.a) <= few && len(g.b) <= len(g.a)+1
}

// gaps pairs the longest sequence of words that a and b share, and returns what
// lies between. Texts too long to compare have none.
func gaps(a, b []word) []gap {
	const mostPairs = 1 << 20
	if len(a)*len(b) > mostPairs {
		return nil
	}
	shared := sharedLengths(a, b)
	var found []gap
	fromA, fromB := 0, 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].is(b[j]):
			found = append(found, gap{a[fromA:i], b[fromB:j]})
			a[i].paired, b[j].paired = true, true
			i, j = i+1, j+1
			fromA, fromB = i, j
		case shared[i+1][j] >= shared[i][j+1]:
			i++
		default:
			j++
		}
	}
	return append(found, gap{a[fromA:], b[fromB:]})
}

// sharedLengths returns, at [i][j], how many words a[i:] and b[j:] share in order.
func sharedLengths(a, b []word) [][]int32 {
	shared := make([][]int32, len(a)+1)
	shared[len(a)] = make([]int32, len(b)+1)
	for i := range slices.Backward(a) {
		shared[i] = make([]int32, len(b)+1)
		for j := range slices.Backward(b) {
			if shared[i][j] = max(shared[i+1][j], shared[i][j+1]); a[i].is(b[j]) {
				shared[i][j] = shared[i+1][j+1] + 1
			}
		}
	}
	return shared
}
