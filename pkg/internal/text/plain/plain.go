// Package plain formats plain text for messages, and makes untrusted text safe
// to print.
package plain

import (
	"fmt"
	"strings"
	"unicode"
)

// Clean makes text safe for a terminal. Control characters other than the line
// feed and the tab, and those that reorder text, become U+FFFD. Marks of
// direction, which honest pages are full of, are dropped instead, so that a quote
// still matches its source. A line or paragraph separator becomes a space.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~', r == '\n', r == '\t':
			return r
		case r == '\r', r == '\u200E', r == '\u200F', r == '\u061C':
			return -1
		case r == '\u2028', r == '\u2029':
			return ' '
		case unicode.IsControl(r), '\u202A' <= r && r <= '\u202E', '\u2066' <= r && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Count returns a number and its noun, such as "1 page" or "2 queries".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ry"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// ShellWord returns text so that it is one word, and only text, when a remedy
// is pasted into a shell.
func ShellWord(text string) string {
	isSafe := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("%+,-./:=@_", r)
	}
	if text != "" && strings.TrimFunc(text, isSafe) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// OneLine returns text with each run of white space as one space, and none at
// either end.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
