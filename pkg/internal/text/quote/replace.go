package quote

import "strings"

// Replace returns text with another string in place of each marker that matches.
func Replace(text, with string, matches func(Quote) bool) string {
	return rewrite(text, func(q Quote) (string, bool) { return with, matches(q) })
}

// Readable returns a Finding with each marker as a quotation in curly marks.
func Readable(finding string) string {
	return rewrite(finding, func(q Quote) (string, bool) { return "“" + q.Text + "”", true })
}

// Without returns a Finding's own words, with a full stop in place of each marker.
func Without(finding string) string {
	return rewrite(finding, func(Quote) (string, bool) { return ". ", true })
}

func rewrite(text string, replacement func(Quote) (string, bool)) string {
	var out strings.Builder
	copied := 0
	for m := range markers(text) {
		if !m.isClosed {
			continue
		}
		if with, ok := replacement(New(m.text)); ok {
			out.WriteString(text[copied:m.start] + with)
			copied = m.end
		}
	}
	return out.String() + text[copied:]
}
