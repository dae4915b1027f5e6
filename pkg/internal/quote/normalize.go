package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/citekit/citekit/pkg/internal/passage"
)

// Normalize returns text as quotes are compared.
func Normalize(text string) string { return fold(passage.WithoutLinks(simplified(text))) }

// simplified maps the characters outside ASCII to their plain kinds.
func simplified(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.Map(simplify, norm.NFKC.String(markRaised(text)))
}

// silentMarks go first, so that none hides a digit from the rules of fold.
var silentMarks = strings.NewReplacer("_", "", "`", "", `\`, "")

// fold drops Markdown's marks, letter case and repeated space.
func fold(text string) string {
	text = silentMarks.Replace(text)
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case ' ', '\t', '\n', '\v', '\f', '\r':
			if len(out) > 0 && out[len(out)-1] != ' ' {
				out = append(out, ' ')
			}
		case '*':
			if endsWithDigit(out) && isDigitAt(text, i+1) { // 2*3 is not 23
				out = append(out, c)
			}
		case '^':
			if !endsWithLetter(out) || !isDigitAt(text, pastStars(text, i+1)) { // m^2 is m2, as m² is
				out = append(out, c)
			}
		case '[':
			length := footnoteLength(text[i:])
			if length == 0 {
				out = append(out, c)
				continue
			}
			if i += length - 1; endsWithDigit(out) && isDigitAt(text, pastStars(text, i+1)) {
				out = append(out, ' ')
			}
		default:
			if 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			out = append(out, c)
		}
	}
	return strings.TrimSuffix(string(out), " ")
}

func pastStars(text string, i int) int { return len(text) - len(strings.TrimLeft(text[i:], "*")) }

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// markRaised sets off exponents, subscripts and fractions from the digit before
// them, which NFKC would join into a number that the page never gave.
func markRaised(text string) string {
	var marked strings.Builder
	copied, previous := 0, rune(0)
	for i, r := range text {
		if r >= utf8.RuneSelf && unicode.IsDigit(previous) {
			if mark := markBefore(r); mark != "" {
				marked.WriteString(text[copied:i])
				marked.WriteString(mark)
				copied = i
			}
		}
		if r < utf8.RuneSelf && r != '*' && r != '_' && r != '`' && r != '\\' || r >= utf8.RuneSelf && !unicode.Is(unicode.Cf, r) {
			previous = r
		}
	}
	if copied == 0 {
		return text
	}
	return marked.String() + text[copied:]
}

func markBefore(r rune) string {
	switch {
	case strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", r):
		return "^"
	case '₀' <= r && r <= '₉':
		return "~"
	case unicode.Is(unicode.No, r):
		return " "
	}
	return ""
}

// simplify lowercases a character outside ASCII, or maps it to its plain kind.
func simplify(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case '\u2018' <= r && r <= '\u201B', r == '\u2032':
		return '\''
	case '\u201C' <= r && r <= '\u201F':
		return '"'
	case '\u2010' <= r && r <= '\u2015', r == '\u2212':
		return '-'
	case r == '\u2044': // the fraction slash, which NFKC makes of ½
		return '/'
	case r == 'ς':
		return 'σ'
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ToLower(r)
}

// footnoteLength returns the length of a mark such as "[^12]" at the start of
// text, or 0. Nobody reads one out when quoting.
func footnoteLength(text string) int {
	number, ok := strings.CutPrefix(text, "[^")
	digits := 0
	for ok && isDigitAt(number, digits) {
		digits++
	}
	if digits == 0 || !strings.HasPrefix(number[digits:], "]") {
		return 0
	}
	return len("[^]") + digits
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
