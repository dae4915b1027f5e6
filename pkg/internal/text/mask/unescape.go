package mask

import (
	"bytes"
	"html"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A decoder returns what the first size bytes of text stand for. The libraries'
// decoders do not say where in their input a character came from.
type decoder func(text []byte) (piece []byte, size int)

func (d decoder) all(text []byte) []byte {
	plain := make([]byte, 0, len(text))
	for len(text) > 0 {
		piece, size := d(text)
		plain, text = append(plain, piece...), text[size:]
	}
	return plain
}

// dropTag passes over an HTML tag, since one such as <wbr> may stand inside a word.
func dropTag(text []byte) (piece []byte, size int) {
	if text[0] == '<' {
		if end := bytes.IndexAny(text[1:], "<>") + 1; end > 0 && text[end] == '>' {
			return nil, end + 1
		}
	}
	return text[:1], 1
}

// unescape undoes one escape, of whatever kind.
func unescape(text []byte) (piece []byte, size int) {
	const longestEntity = 12
	switch text[0] {
	case 0: // half of an ASCII character in UTF-16
		return nil, 1
	case '%':
		if c, ok := hexAt(text, 1, 2); ok {
			return []byte{byte(c)}, 3
		}
	case '\\':
		if c, ok := hexAt(text, 2, 4); ok && text[1] == 'u' {
			return utf8.AppendRune(nil, c), 6
		}
		if c, ok := hexAt(text, 2, 2); ok && text[1] == 'x' {
			return []byte{byte(c)}, 4
		}
		if len(text) > 1 && strings.IndexByte("nrt", text[1]) >= 0 {
			return []byte{' '}, 2
		}
		if len(text) > 1 {
			return text[1:2], 2
		}
	case '&':
		entity := string(text[:bytes.IndexByte(text[:min(len(text), longestEntity)], ';')+1])
		switch plain := html.UnescapeString(entity); {
		case plain == "\u00ad" || plain == "\u200b": // places to break a long word
			return nil, len(entity)
		case plain != entity && utf8.RuneCountInString(plain) == 1:
			return []byte(plain), len(entity)
		}
	}
	return text[:1], 1
}

func hexAt(text []byte, from, digits int) (rune, bool) {
	if len(text) < from+digits {
		return 0, false
	}
	n, err := strconv.ParseUint(string(text[from:from+digits]), 16, 16)
	return rune(n), err == nil
}
