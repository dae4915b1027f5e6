package ledger

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Hash returns the hash of an entry, which must be a valid JSON object.
func Hash(entry string) string {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = appendObject((*buffer)[:0], gjson.Parse(entry), "entrySha256", "line")
	return digest.Of(*buffer)
}

// appendCanonical writes a value as ECMAScript's JSON.stringify would, with
// sorted keys. That is RFC 8785, except that a repeated key and a lone
// surrogate, which its libraries refuse, have a defined form.
func appendCanonical(out []byte, value gjson.Result) []byte {
	switch {
	case value.Type == gjson.String:
		return appendString(out, value.Raw)
	case value.Type == gjson.Number:
		return appendNumber(out, value.Num)
	case value.IsObject():
		return appendObject(out, value)
	case value.IsArray():
		out = append(out, '[')
		for i, item := range value.Array() {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendCanonical(out, item)
		}
		return append(out, ']')
	}
	return append(out, value.Raw...)
}

func appendObject(out []byte, object gjson.Result, without ...string) []byte {
	type member struct{ name, value string }
	members := make([]member, 0, 24)
	for key, value := range object.ForEach {
		if !slices.Contains(without, key.Str) {
			members = append(members, member{key.Raw, value.Raw})
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return compareLiterals(a.name, b.name) })
	out = append(out, '{')
	for i, m := range members {
		if i+1 < len(members) && compareLiterals(m.name, members[i+1].name) == 0 {
			continue // the last of a repeated key wins
		}
		out = append(appendString(out, m.name), ':')
		if m.value[0] == '"' {
			out = append(appendString(out, m.value), ',')
		} else {
			out = append(appendCanonical(out, gjson.Parse(m.value)), ',')
		}
	}
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, '}')
}

// compareLiterals orders two string literals by their UTF-16 code units.
func compareLiterals(a, b string) int {
	for i := 1; i < len(a)-1 && i < len(b)-1; i++ {
		if a[i] == '\\' || b[i] == '\\' || a[i] >= utf8.RuneSelf || b[i] >= utf8.RuneSelf {
			return slices.Compare(codeUnits(a), codeUnits(b))
		}
		if a[i] != b[i] {
			return int(a[i]) - int(b[i])
		}
	}
	return len(a) - len(b)
}

const escapeLetters, escapedChars = `"\bfnrt`, "\"\\\b\f\n\r\t"

// codeUnits decodes a valid string literal, keeping lone surrogates.
func codeUnits(literal string) []uint16 {
	var units []uint16
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r != '\\':
			units = utf16.AppendRune(units, r)
		case rest[1] == 'u':
			unit, _ := strconv.ParseUint(rest[2:6], 16, 16)
			units, size = append(units, uint16(unit)), 6
		case rest[1] == '/':
			units, size = append(units, '/'), 2
		default:
			units, size = append(units, uint16(escapedChars[strings.IndexByte(escapeLetters, rest[1])])), 2
		}
		rest = rest[size:]
	}
	return units
}

func appendString(out []byte, literal string) []byte {
	if !strings.Contains(literal, `\`) {
		return append(out, literal...)
	}
	out = append(out, '"')
	for units := codeUnits(literal); len(units) > 0; units = units[1:] {
		r := rune(units[0])
		if len(units) > 1 {
			if pair := utf16.DecodeRune(r, rune(units[1])); pair != utf8.RuneError {
				r, units = pair, units[1:]
			}
		}
		switch escape := strings.IndexRune(escapedChars, r); {
		case escape >= 0:
			out = append(out, '\\', escapeLetters[escape])
		case r < ' ' || utf16.IsSurrogate(r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}

func appendNumber(out []byte, n float64) []byte {
	switch {
	case math.IsInf(n, 0):
		return append(out, "null"...)
	case n == 0: // and -0
		return append(out, '0')
	}
	text, _ := json.Marshal(n) // it prints any finite number, as ECMAScript does
	return append(out, text...)
}

// Quote returns text as a canonical JSON string.
func Quote(text string) string {
	literal, _ := json.Marshal(text) // a string always encodes
	return string(appendString(nil, string(literal)))
}
