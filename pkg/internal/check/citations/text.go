package citations

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A style is how one byte of text was written.
type style byte

const (
	regular style = iota
	literal       // code or mathematics
	raised
	escaped // after a backslash
	bold
)

type span struct{ start, end int }

type link struct {
	span
	dest string
}

type lineStart struct{ offset, line int }

// text is words without their markup, and what the markup said of them.
type text struct {
	bytes  []byte
	styles []style // one a byte
	links  []link
	starts []lineStart
}

func (t *text) write(s string, st style) {
	t.bytes = append(t.bytes, s...)
	for range len(s) {
		t.styles = append(t.styles, st)
	}
}

// join adds other, after a separator.
func (t *text) join(separator string, other *text) {
	t.write(separator, regular)
	shift := len(t.bytes)
	t.bytes, t.styles = append(t.bytes, other.bytes...), append(t.styles, other.styles...)
	for _, l := range other.links {
		t.links = append(t.links, link{span{l.start + shift, l.end + shift}, l.dest})
	}
	for _, s := range other.starts {
		t.starts = append(t.starts, lineStart{s.offset + shift, s.line})
	}
}

// lineAt returns the line of the report on which a byte stands.
func (t *text) lineAt(offset int) int {
	if len(t.starts) == 0 {
		return 1
	}
	after, _ := slices.BinarySearchFunc(t.starts, offset+1, func(s lineStart, o int) int { return s.offset - o })
	return t.starts[max(after-1, 0)].line
}

func (t *text) trimmed() []byte { return bytes.TrimSpace(t.bytes) }

// isAll reports whether there is text, and all but its spaces is in one style.
func (t *text) isAll(st style) bool {
	for i, c := range t.bytes {
		if c != ' ' && t.styles[i] != st {
			return false
		}
	}
	return len(t.trimmed()) > 0
}

// contextBytes is how far around a mark its context is read. The bound keeps the time linear.
const contextBytes = 48

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// lastWord returns the letters and digits that s ends in, spaces aside.
func lastWord(s string) string {
	s = strings.TrimRight(s, " ")
	return s[len(strings.TrimRightFunc(s, isLetterOrDigit)):]
}

// inWordList reports whether a word is in a list that has a space around each of its own.
func inWordList(word, list string) bool {
	return word != "" && strings.Contains(list, " "+strings.ToLower(word)+" ")
}

const (
	prepositions = " at on from in to via by of under about than "
	months       = " january february march april may june july august september october november december" +
		" jan feb mar apr jun jul aug sep sept oct nov dec "
)
