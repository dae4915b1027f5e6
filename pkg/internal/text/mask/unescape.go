package mask

import (
	"bytes"
	"html"
	"strconv"
	"strings"
	"unicode/utf8"
)

// unescape undoes one layer of escapes, of whatever kinds.
func unescape(text []byte) []byte {
	plain := make([]byte, 0, len(text))
	for len(text) > 0 {
		piece, size := nextPiece(text)
		plain, text = append(plain, piece...), text[size:]
	}
	return plain
}

// nextPiece returns what the first size bytes of text stand for. The libraries'
// decoders do not say where in their input a character came from.
func nextPiece(text []byte) (piece []byte, size int) {
	const longestEntity, longestTag = 12, 9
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
	case '<': // a tag such as <wbr> or </b> may stand inside a word
		end := bytes.IndexByte(text[:min(len(text), longestTag)], '>')
		if end > 0 && len(bytes.Trim(text[1:end], "/abcdefghijklmnopqrstuvwxyz")) == 0 {
			return nil, end + 1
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
