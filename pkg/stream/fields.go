package stream

import (
	"bytes"
	"iter"
	"slices"

	"github.com/tidwall/gjson"
)

// field is one member of an object, as it is spelt in the line.
type field struct{ key, value []byte }

// fields yields the members of a valid JSON object. It neither copies nor
// decodes a value, so stepping over a page's body costs almost nothing.
func fields(object []byte) iter.Seq[field] {
	return func(yield func(field) bool) {
		for f, rest := cutField(object); f.key != nil && yield(f); {
			f, rest = cutField(rest)
		}
	}
}

func cutField(text []byte) (f field, rest []byte) {
	start := 0
	for start < len(text) && text[start] != '"' {
		start++
	}
	end := start + 1 // of the key, which is too short to be worth a search
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	after := end + 1
	for after < len(text) && (text[after] == ':' || text[after] <= ' ') {
		after++
	}
	if after >= len(text) {
		return field{}, nil
	}
	rest = text[after:]
	length := valueLength(rest)
	return field{text[start : end+1], rest[:length]}, rest[length:]
}

func (f field) name() []byte {
	if slices.Contains(f.key, '\\') {
		name, _ := unquote(f.key)
		return []byte(name)
	}
	return f.key[1 : len(f.key)-1]
}

// appendTo adds the field to an object that is still open, and has a member.
func (f field) appendTo(object []byte) []byte {
	return append(append(append(append(object, ','), f.key...), ':'), f.value...)
}

// valueLength returns the length of the value that text starts with.
func valueLength(text []byte) int {
	if len(text) > 0 && text[0] == '"' {
		return min(closingQuote(text, 0)+1, len(text))
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = closingQuote(text, i)
		case depth == 0 && (c == ',' || c == '}' || c <= ' '):
			return i
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return len(text)
}

// isCompactObject reports whether text is a valid object, nested no deeper than
// maxDepth, with no spaces between its members. That is how the stages write,
// and it is checked much faster than JSON at large, since most of it is strings.
func isCompactObject(text []byte, maxDepth int) bool {
	for opening := byte('{'); len(text) > 0 && text[0] == opening; opening = ',' {
		key := literalLength(text[1:])
		value, found := bytes.CutPrefix(text[1+key:], []byte(":"))
		if key == 0 || !found {
			return false
		}
		length := literalLength(value)
		if length == 0 {
			length = valueLength(value)
			if nestedBeyond(value[:length], maxDepth-1) || !gjson.ValidBytes(value[:length]) {
				return false
			}
		}
		if text = value[length:]; string(text) == "}" {
			return maxDepth > 0
		}
	}
	return false
}

func nestedBeyond(text []byte, limit int) bool {
	if len(text) <= limit || bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= limit {
		return false
	}
	depth := 0
	for i := 0; i < len(text) && depth <= limit; i++ {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			i = closingQuote(text, i)
		}
	}
	return depth > limit
}
