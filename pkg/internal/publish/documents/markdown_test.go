package documents

import (
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/citekit/citekit/testscripts/soak"
)

func TestTextShowsAsItself(t *testing.T) {
	pieces := []string{
		"a", "b c", "*", "_", "`", "[", "](x)", "<i>", "&copy;", "&#65;", "R&D", "~~", "#", ">", "!", "-", "+", "=", "$",
	}
	markdown := goldmark.New(goldmark.WithExtensions(extension.Strikethrough, extension.Table))
	random := soak.Rand(t)
	for range 2000 {
		var given, page strings.Builder
		for range 1 + random.IntN(6) {
			given.WriteString(pieces[random.IntN(len(pieces))])
		}
		if err := markdown.Convert([]byte(text(given.String())), &page); err != nil {
			t.Fatal(err)
		}
		inner := strings.TrimSuffix(strings.TrimPrefix(page.String(), "<p>"), "</p>\n")
		if strings.Contains(inner, "<") || html.UnescapeString(inner) != given.String() {
			t.Fatalf("%q is written %q, which shows as %q", given.String(), text(given.String()), page.String())
		}
	}
}
