package stream

import (
	"bytes"
	"encoding/json"
	"iter"
)

// field is one member of an object, as it is spelt in the line.
type field struct{ key, value []byte }

// fields yields the members of a valid JSON object. It neither copies nor
// decodes a value, so stepping over a page's body costs almost nothing.
func fields(object []byte) iter.Seq[field] {
	return func(yield func(field) bool) {
		for rest := object; ; {
			start := bytes.IndexByte(rest, '"')
			if start < 0 {
				return
			}
			end := closingQuote(rest, start)
			_, after, found := bytes.Cut(rest[end:], []byte(":"))
			length := valueLength(after)
			if !found || !yield(field{rest[start : end+1], bytes.TrimSpace(after[:length])}) {
				return
			}
			rest = after[length:]
		}
	}
}

func (f field) name() string {
	name, _ := unquote(f.key)
	return name
}

// appendTo adds the field to an object that is still open.
func (f field) appendTo(object []byte) []byte {
	if len(object) > 1 {
		object = append(object, ',')
	}
	return append(append(append(object, f.key...), ':'), f.value...)
}

// valueLength returns the offset of the comma or brace that follows a value.
func valueLength(text []byte) int {
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = closingQuote(text, i)
		case depth == 0 && (c == ',' || c == '}'):
			return i
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return len(text)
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
func unquote(literal []byte) (text string, ok bool) {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	rest, ok := inQuotes(literal)
	if bytes.IndexByte(rest, '\\') < 0 {
		return string(rest), ok
	}
	out := make([]byte, 0, len(rest))
	for {
		run, after, _ := bytes.Cut(rest, []byte(`\`))
		if out = append(out, run...); len(after) == 0 {
			return string(out), true
		}
		escape := bytes.IndexByte([]byte(letters), after[0])
		if escape < 0 {
			err := json.Unmarshal(literal, &text)
			return text, err == nil
		}
		out, rest = append(out, meanings[escape]), after[1:]
	}
}
