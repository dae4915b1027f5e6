package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// Normalize returns text as quotes are compared. Its tests hold a plain version,
// which it must agree with (FuzzNormalize).
func Normalize(text string) string { return fold(passage.WithoutLinks(simplified(text))) }

// folded gives what each byte becomes, or 0 where that depends on its neighbours.
var folded = func() (table [256]byte) {
	for c := range table {
		switch {
		case 'A' <= c && c <= 'Z':
			table[c] = byte(c) + 'a' - 'A'
		case '\t' <= c && c <= '\r':
			table[c] = ' '
		case !isMark(byte(c)) && c != '^' && c != '[':
			table[c] = byte(c)
		}
	}
	return table
}()

// fold drops Markdown's marks, letter case and repeated space, in one pass.
func fold(text string) string {
	// Starting after a space drops those that lead the text.
	out, n := make([]byte, 1+len(text)), 1
	out[0] = ' '
	for i := 0; i < len(text); i++ {
		c := folded[text[i]]
		if c != 0 {
			out[n] = c
			if (c^' ')|(out[n-1]^' ') != 0 { // not two spaces, in one test that is easy to predict
				n++
			}
			continue
		}
		kept := true
		switch c = text[i]; {
		case isIgnoredMark(c):
			kept = false
		case c == '*': // 2*3 is not 23
			kept = endsWithDigit(out[:n]) && isDigitAt(text, skipIgnoredMarks(text, i+1))
		case c == '^': // m^2 is m2, as m² is
			kept = !endsWithLetter(out[:n]) || !isDigitAt(text, skipMarks(text, i+1))
		case c == '[':
			if end := endOfFootnote(text, i); end > i {
				i, c, kept = end-1, ' ', endsWithDigit(out[:n]) && isDigitAt(text, skipMarks(text, end))
			}
		}
		if kept {
			out[n] = c
			n++
		}
	}
	return strings.TrimSuffix(string(out[1:n]), " ")
}

// isIgnoredMark reports whether c is a Markdown mark that is always dropped. The
// rules of fold look past these for a digit.
func isIgnoredMark(c byte) bool { return c == '_' || c == '`' || c == '\\' }

func skipIgnoredMarks(text string, i int) int {
	for i < len(text) && isIgnoredMark(text[i]) {
		i++
	}
	return i
}

func skipMarks(text string, i int) int {
	for i < len(text) && isMark(text[i]) {
		i++
	}
	return i
}

// endOfFootnote returns the end of a mark such as "[^12]" that opens at start, or
// else start. Nobody reads one out when quoting.
func endOfFootnote(text string, start int) int {
	i := skipIgnoredMarks(text, start+1)
	if !strings.HasPrefix(text[i:], "^") {
		return start
	}
	digits := 0
	for i = skipIgnoredMarks(text, i+1); isDigitAt(text, i); i = skipIgnoredMarks(text, i+1) {
		digits++
	}
	if digits == 0 || !strings.HasPrefix(text[i:], "]") {
		return start
	}
	return i + 1
}

func isDigitAt(text string, i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }

func endsWithDigit(text []byte) bool {
	last, _ := utf8.DecodeLastRune(text)
	return unicode.IsDigit(last)
}

func endsWithLetter(text []byte) bool {
	last, _ := utf8.DecodeLastRune(text)
	return unicode.IsLetter(last)
}
