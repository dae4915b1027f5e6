package lexical

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// token is a word, or a run of digits with its inner points and commas.
type token struct {
	*word
	start, end int
}

// tokenize appends the tokens of text[start:end].
func (l *Lexicon) tokenize(tokens []token, text string, start, end int) []token {
	text = text[:end]
	for i := start; i < end; {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		stop := i + size
		if l.vocabulary != nil {
			if t, ok := l.foreignToken(text, i); ok {
				tokens, i = append(tokens, t), t.end
				continue
			}
		}
		switch {
		case r == ' ':
		case r == '[':
			stop += referenceLength(text[stop:])
		case r < utf8.RuneSelf && isDigit(byte(r)):
			stop = endOfDigits(text, i)
			tokens = append(tokens, token{l.lookup(text[i:stop]), i, stop})
		case terms.IsUnspaced(r):
			if next, width := utf8.DecodeRuneInString(text[stop:]); terms.IsUnspaced(next) {
				tokens = append(tokens, token{l.lookup(text[i : stop+width]), i, stop + width})
			}
		case unicode.IsLetter(r):
			stop = endOfWord(text, i)
			tokens = append(tokens, token{l.lookup(text[i:stop]), i, stop})
		}
		i = stop
	}
	return tokens
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// referenceLength passes over the rest of a mark such as [12] or [^3], which is
// no number that the page gives.
func referenceLength(text string) int {
	number := strings.TrimPrefix(text, "^")
	rest := strings.TrimLeft(number[:min(len(number), 4)], "0123456789")
	if digits := min(len(number), 4) - len(rest); digits > 0 && strings.HasPrefix(rest, "]") {
		return len(text) - len(number) + digits + 1
	}
	return 0
}

// raisedPoint is the decimal point of some journals, as in 4·7%.
const raisedPoint = "·"

func endOfDigits(text string, i int) int {
	for i < len(text) {
		next := i
		if text[i] == '.' || text[i] == ',' {
			next++
		} else if strings.HasPrefix(text[i:], raisedPoint) {
			next += len(raisedPoint)
		}
		if next == len(text) || !isDigit(text[next]) {
			break
		}
		i = next + 1
	}
	return i
}

// endOfWord takes in digits, as in "H2O", the joints of "work_mem", and the end of "isn't".
func endOfWord(text string, i int) int {
	for i < len(text) {
		if c := text[i]; isLetter(c) || isDigit(c) || c == '_' && i+1 < len(text) && isLetter(text[i+1]) {
			i++
			continue
		}
		if c := text[i]; c < utf8.RuneSelf && c != '\'' {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		contraction := (r == '\'' || r == '’') && text[i-1]|0x20 == 'n' && strings.HasPrefix(text[i+size:], "t")
		if !contraction && (r < utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsMark(r) || terms.IsUnspaced(r)) {
			break
		}
		i += size
	}
	return i
}
