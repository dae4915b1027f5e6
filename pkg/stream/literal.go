package stream

import (
	"bytes"
	"encoding/json"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// The escapes of one letter, and what each stands for.
const escapeLetters, escapeMeanings = `"\bfnrt/`, "\"\\\b\f\n\r\t/"

// plainLength returns how many bytes at the start of text are ASCII that stands
// for itself in a string literal. It looks at eight at a time.
func plainLength[T string | []byte](text T) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(text); i += 8 {
		b := text[i : i+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Each subtraction sets the high bit of the first byte that it looks for.
		special := word | (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)
		if special &= highs; special != 0 {
			return i + bits.TrailingZeros64(special)/8
		}
	}
	for i < len(text) && ' ' <= text[i] && text[i] < utf8.RuneSelf && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

// appendQuoted spells text as encoding/json does when it does not escape HTML.
func appendQuoted(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for {
		plain := plainLength(text)
		if out, text = append(out, text[:plain]...), text[plain:]; text == "" {
			return append(out, '"')
		}
		r, size := utf8.DecodeRuneInString(text)
		switch escape := strings.IndexByte(escapeMeanings, text[0]); {
		case escape >= 0:
			out = append(out, '\\', escapeLetters[escape])
		case size == 1, r == '\u2028', r == '\u2029':
			out = append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			out = append(out, text[:size]...)
		}
		text = text[size:]
	}
}

// literalLength returns the length of the valid string literal that text starts
// with, or 0. Whether its bytes are UTF-8 is for the caller to check.
func literalLength(text []byte) int {
	if len(text) == 0 || text[0] != '"' {
		return 0
	}
	for i := 1; ; {
		i += plainLength(text[i:])
		switch rest := text[i:]; {
		case len(rest) == 0:
			return 0
		case rest[0] == '"':
			return i + 1
		case rest[0] >= utf8.RuneSelf:
			for i < len(text) && text[i] >= utf8.RuneSelf {
				i++
			}
		case rest[0] != '\\' || len(rest) < 2:
			return 0
		case strings.IndexByte(escapeLetters, rest[1]) >= 0:
			i += 2
		case rest[1] == 'u' && len(rest) >= 6 && len(bytes.TrimLeft(rest[2:6], "0123456789abcdefABCDEF")) == 0:
			i += 6
		default:
			return 0
		}
	}
}

// closingQuote returns the index of the quote that ends the string opened at
// start, or len(text).
func closingQuote(text []byte, start int) int {
	for i := start + 1; ; i++ {
		next := bytes.IndexByte(text[i:], '"')
		if next < 0 {
			return len(text)
		}
		i += next
		backslashes := 0
		for text[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i
		}
	}
}

// inQuotes returns what stands between the quotes of a string literal.
func inQuotes(literal []byte) ([]byte, bool) {
	if len(literal) < 2 || literal[0] != '"' || literal[len(literal)-1] != '"' {
		return nil, false
	}
	return literal[1 : len(literal)-1], true
}

// unquote decodes a string literal. It copies the runs between escapes whole,
// and leaves the rare \u escape to the standard decoder.
func unquote(literal []byte) (string, bool) {
	rest, ok := inQuotes(literal)
	if bytes.IndexByte(rest, '\\') < 0 {
		return string(rest), ok
	}
	var out strings.Builder
	out.Grow(len(rest))
	for {
		run, after, _ := bytes.Cut(rest, []byte(`\`))
		if out.Write(run); len(after) == 0 {
			return out.String(), true
		}
		escape := strings.IndexByte(escapeLetters, after[0])
		if escape < 0 {
			var text string
			err := json.Unmarshal(literal, &text)
			return text, err == nil
		}
		out.WriteByte(escapeMeanings[escape])
		rest = after[1:]
	}
}
