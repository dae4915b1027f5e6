package documents

import (
	"regexp"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/check/citations"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// live matches what a viewer would link, or an audit take for a citation,
// however it is escaped.
var live = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)://|www\.|\w@\w|mailto:|xmpp:|[\[\]【】]|\bE-\d|10\.\d{4,9}/|arxiv:`)
})

// withinName matches escaped underscores between letters, where they could not be emphasis.
var withinName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\d]+(?:\\_[\pL\d]+)+`) })

// inert is [text] for words that must not link or cite. Those that would are set as code.
func inert(s string) string {
	words := strings.Fields(s)
	for i, word := range words {
		if core := strings.TrimLeft(strings.TrimRight(word, ".,;:!?”"), "“"); live().MatchString(core) || hasRaisedMark(core) {
			words[i] = strings.Replace(word, core, code(core), 1)
		} else if i > 0 {
			words[i] = text("x" + word)[1:] // only the first can open a block
		} else if number := strings.TrimRight(word, ".)"); number != word && strings.Trim(number, "0123456789") == "" {
			words[i] = number + `\` + word[len(number):]
		} else {
			words[i] = text(word)
		}
	}
	line := withinName().ReplaceAllStringFunc(strings.Join(words, " "), func(name string) string { return strings.ReplaceAll(name, `\`, "") })
	if len(citations.Read(citations.Document{Text: line}, citations.Options{}).Claims) > 0 {
		return code(strings.Join(strings.Fields(s), " "))
	}
	return line
}

// hasRaisedMark reports whether a word would cite a numbered source, as "HEAD^2"
// does and "10^6" does not.
func hasRaisedMark(word string) bool {
	const sources = " here.\n\n## Sources\n\n1. https://example.com/\n"
	return strings.ContainsAny(word, "^⁰¹²³⁴⁵⁶⁷⁸⁹") &&
		len(citations.Read(citations.Document{Text: "It stands " + text(word) + sources}, citations.Options{}).Claims) > 0
}

func code(s string) string { return "`" + strings.ReplaceAll(plain.Clean(s), "`", "'") + "`" }
