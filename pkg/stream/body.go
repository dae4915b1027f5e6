package stream

import (
	"encoding/base64"
	"encoding/json"
)

// The fields of a page that may run to megabytes.
const (
	textField     = "text"
	originalField = "original_base64"
)

// decode is json.Unmarshal, which would walk a page's body three times, a byte
// at a time. The reader has validated the line, so the body goes round it.
func decode(line Line, into Record) error {
	page, ok := into.(*Page)
	if !ok || line.Type != TypePage {
		return json.Unmarshal(line.Raw, into)
	}
	rest := []byte("{")
	for f := range fields(line.Raw) {
		if !page.takeBody(f) {
			rest = f.appendTo(rest)
		}
	}
	return json.Unmarshal(append(rest, '}'), page)
}

// takeBody declines whatever is unusual, for the standard decoder to judge.
func (p *Page) takeBody(f field) bool {
	switch f.name() {
	case textField:
		text, ok := unquote(f.value)
		if ok {
			p.Text = text
		}
		return ok
	case originalField:
		encoded, ok := inQuotes(f.value)
		original, err := base64.StdEncoding.AppendDecode([]byte{}, encoded)
		if ok = ok && err == nil; ok {
			p.Original = original
		}
		return ok
	}
	return false
}
