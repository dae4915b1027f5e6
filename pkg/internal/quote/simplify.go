package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// simplified maps the characters outside ASCII to their plain kinds. Unicode's
// tables are slow, so they see only the stretches that need them.
func simplified(text string) string {
	start := endOfASCII(text, 0)
	if start == len(text) {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	end := 0
	for ; start < len(text); start = endOfASCII(text, end) {
		// The character before may take an accent, or be the base of an exponent.
		for start > end && isMark(text[start-1]) {
			start--
		}
		start = max(end, start-1)
		plain.WriteString(text[end:start])
		for end = start + 1; end < len(text) && (text[end] >= utf8.RuneSelf || isMark(text[end])); {
			end++
		}
		for _, r := range norm.NFKC.String(markRaised(withoutStrayBytes(text[start:end]))) {
			if r = simplify(r); r >= 0 {
				plain.WriteRune(r)
			}
		}
	}
	plain.WriteString(text[end:])
	return plain.String()
}

// withoutStrayBytes keeps a broken character from hiding the next from package norm.
func withoutStrayBytes(text string) string {
	return strings.Map(func(r rune) rune { return r }, text)
}

func endOfASCII(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		if s := text[i : i+8]; s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7] >= utf8.RuneSelf {
			break
		}
	}
	for i < len(text) && text[i] < utf8.RuneSelf {
		i++
	}
	return i
}

func isMark(c byte) bool { return c == '*' || isSilent(c) }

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
		if r < utf8.RuneSelf && !isMark(byte(r)) || r >= utf8.RuneSelf && !unicode.Is(unicode.Cf, r) {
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
