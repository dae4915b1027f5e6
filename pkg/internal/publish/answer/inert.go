package answer

import (
	"regexp"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/check/citations"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// linkOrCitation matches what a viewer would link, or an audit take for a citation,
// however it is escaped.
var linkOrCitation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)://|www\.|\w@\w|mailto:|xmpp:|[\[\]【】]|\bE-\d|10\.\d{4,9}/|arxiv:`)
})

// escapedName matches escaped underscores between letters, where they could not be emphasis.
var escapedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\d]+(?:\\_[\pL\d]+)+`) })

// escapeProse is [markdown.EscapeDocument] for text that must not link or cite. Words that
// would are set as code.
func escapeProse(s string) string {
	words := strings.Fields(s)
	for i, word := range words {
		if core := strings.TrimLeft(strings.TrimRight(word, ".,;:!?”"), "“"); linkOrCitation().MatchString(core) || hasSuperscriptCitation(core) {
			words[i] = strings.Replace(word, core, codeSpan(core), 1)
		} else if i > 0 {
			words[i] = markdown.EscapeDocument("x" + word)[1:] // only the first can open a block
		} else if number := strings.TrimRight(word, ".)"); number != word && strings.Trim(number, "0123456789") == "" {
			words[i] = number + `\` + word[len(number):]
		} else {
			words[i] = markdown.EscapeDocument(word)
		}
	}
	line := escapedName().ReplaceAllStringFunc(strings.Join(words, " "), func(name string) string { return strings.ReplaceAll(name, `\`, "") })
	if len(citations.Read(citations.Document{Text: line}, citations.Options{}).Claims) > 0 {
		return codeSpan(plain.OneLine(s))
	}
	return line
}

// hasSuperscriptCitation reports whether a word would cite a numbered source, as "HEAD^2"
// does and "10^6" does not.
func hasSuperscriptCitation(word string) bool {
	const sources = " here.\n\n## Sources\n\n1. https://example.com/\n"
	return strings.ContainsAny(word, "^⁰¹²³⁴⁵⁶⁷⁸⁹") &&
		len(citations.Read(citations.Document{Text: "It stands " + markdown.EscapeDocument(word) + sources}, citations.Options{}).Claims) > 0
}

// codeSpan sets text as code. An apostrophe stands for each backtick in it.
func codeSpan(s string) string {
	return markdown.CodeSpan(strings.ReplaceAll(plain.Clean(s), "`", "'"))
}
