package stream

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"
)

// decode is json.Unmarshal, to which it leaves whatever is unusual or wrong.
func decode(line Line, into Record) error {
	if l, record := layoutOf(into); l != nil && record.CanSet() && line.isValidated() && l.fill(record, line.Raw) {
		return nil
	}
	return json.Unmarshal(line.Raw, into)
}

// isValidated reports whether l is known to be an object, as a line with a type is.
func (l Line) isValidated() bool { return l.Type != "" && len(l.Raw) > 0 }

func (l *layout) fill(record reflect.Value, object []byte) bool {
	for f := range fields(object) {
		name := f.name()
		if m := l.find(name); m != nil {
			if !m.set(m.of(record), f.value) {
				return false
			}
		} else if slices.ContainsFunc(name, mayFold) {
			return false // the standard decoder takes "URL" for "url"
		}
	}
	return true
}

func mayFold(c byte) bool { return 'A' <= c && c <= 'Z' || c >= utf8.RuneSelf }

func (m *member) set(target reflect.Value, value []byte) bool {
	switch m.kind {
	case stringKind:
		if text, ok := unquote(value); ok {
			target.SetString(text)
			return true
		}
	case intKind:
		if n, err := strconv.Atoi(string(value)); err == nil {
			target.SetInt(int64(n))
			return true
		}
	case stringsKind:
		if list, ok := plainStrings(value); ok {
			*target.Addr().Interface().(*[]string) = list
			return true
		}
	case bytesKind:
		encoded, ok := inQuotes(value)
		if decoded, err := base64.StdEncoding.AppendDecode([]byte{}, encoded); ok && err == nil {
			target.SetBytes(decoded)
			return true
		}
	case otherKind:
	}
	return json.Unmarshal(value, target.Addr().Interface()) == nil
}

// plainStrings decodes an array of strings that has no spaces between them.
func plainStrings(array []byte) (list []string, ok bool) {
	if !bytes.HasPrefix(array, []byte(`["`)) {
		return nil, false
	}
	list = make([]string, 0, 2)
	for start := 1; start < len(array) && array[start] == '"'; {
		end := closingQuote(array, start) + 1
		if end >= len(array) {
			break
		}
		text, _ := unquote(array[start:end])
		if list = append(list, text); array[end] != ',' {
			return list, array[end] == ']'
		}
		start = end + 1
	}
	return nil, false
}
