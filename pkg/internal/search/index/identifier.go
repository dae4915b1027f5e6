package index

import (
	"iter"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// identifiers yields the names in text that join words with underscores. Each
// is a term of its own, beside its words: max_connections is rare where "max"
// and "connections" are not.
func identifiers(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		rest := strings.ReplaceAll(text, `\_`, "_")
		for {
			start := strings.IndexByte(rest, '_')
			if start < 0 {
				return
			}
			end := start
			for start > 0 && isNameByte(rest[start-1]) {
				start--
			}
			for end < len(rest) && isNameByte(rest[end]) {
				end++
			}
			if name := strings.Trim(rest[start:end], "_"); strings.Contains(name, "_") && !yield(name) {
				return
			}
			rest = rest[end:]
		}
	}
}

func isNameByte(c byte) bool {
	return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
}

// isCommonAsName reports whether capitals make a name of a common word, as in
// "the WHO" or "a HAVING clause". Its term is in capitals, which no stem is.
func isCommonAsName(word string) bool {
	return len(word) > 1 && terms.IsCommon(word) && word == strings.ToUpper(word)
}
