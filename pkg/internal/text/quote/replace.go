package quote

import "strings"

// Replace returns text with another string in place of each marker that matches.
func Replace(text, with string, matches func(Quote) bool) string {
	var out strings.Builder
	for start := indexOpening(text); start >= 0; start = indexOpening(text) {
		rest := text[start+len(opening):]
		end := closingBracket(rest)
		if end >= 0 && matches(New(rest[:end])) {
			out.WriteString(text[:start] + with)
			text = rest[end+1:]
			continue
		}
		out.WriteString(text[:start+len(opening)])
		text = rest
	}
	return out.String() + text
}
