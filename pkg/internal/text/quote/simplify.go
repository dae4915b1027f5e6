package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// simplified drops what is invisible, and maps the rest to plain kinds. Unicode's
// tables are slow, so they see only the stretches that need them.
func simplified(text string) string {
	start := endOfPlainASCII(text, 0)
	if start == len(text) {
		return text
	}
	var simple strings.Builder
	simple.Grow(len(text))
	end := 0
	for ; start < len(text); start = endOfPlainASCII(text, end) {
		// The character before may take an accent, or be the base of an exponent.
		for start > end && isMark(text[start-1]) {
			start--
		}
		start = max(end, start-1)
		simple.WriteString(text[end:start])
		for end = start + 1; end < len(text) && (needsUnicode[text[end]] != 0 || isMark(text[end])); {
			end++
		}
		// Visible also keeps a broken character from hiding the next from package norm.
		for _, r := range norm.NFKC.String(separateScripts(Visible(text[start:end]))) {
			simple.WriteRune(simplify(r))
		}
	}
	simple.WriteString(text[end:])
	return simple.String()
}

// needsUnicode is 1 for each byte that is not visible ASCII or spacing.
var needsUnicode = func() (table [256]byte) {
	for c := range table {
		if c >= utf8.RuneSelf || isInvisible(rune(c)) {
			table[c] = 1
		}
	}
	return table
}()

func endOfPlainASCII(text string, i int) int {
	for u := &needsUnicode; i+8 <= len(text); i += 8 {
		if s := text[i : i+8]; u[s[0]]|u[s[1]]|u[s[2]]|u[s[3]]|u[s[4]]|u[s[5]]|u[s[6]]|u[s[7]] != 0 {
			break
		}
	}
	for i < len(text) && needsUnicode[text[i]] == 0 {
		i++
	}
	return i
}

func isMark(c byte) bool { return c == '*' || isIgnoredMark(c) }

// separateScripts sets off exponents, subscripts and fractions from the digit before
// them, which NFKC would join into a number that the page never gave.
func separateScripts(text string) string {
	var marked strings.Builder
	copied, previous := 0, rune(0)
	for i, r := range text {
		if r >= utf8.RuneSelf && unicode.IsDigit(previous) {
			if mark := separatorBefore(r); mark != "" {
				marked.WriteString(text[copied:i])
				marked.WriteString(mark)
				copied = i
			}
		}
		if r >= utf8.RuneSelf || !isMark(byte(r)) {
			previous = r
		}
	}
	if copied == 0 {
		return text
	}
	return marked.String() + text[copied:]
}

func separatorBefore(r rune) string {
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
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ToLower(r)
}
