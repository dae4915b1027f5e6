package markdown

import (
	"html"
	"strings"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

func TestEscapedTextShowsAsItself(t *testing.T) {
	pieces := []string{
		"a", "b c", "*", "_", "`", "[", "](x)", "<i>", "&copy;", "&#65;", "R&D", "~~", "#", ">", "!", "-", "+", "=", "$", `\`, "|",
	}
	random := soak.Rand(t)
	for range 2000 {
		var joined strings.Builder
		for range 1 + random.IntN(6) {
			joined.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := joined.String()
		for _, written := range []string{Escape(text), EscapeDocument(text)} {
			page := render(t, written, true)
			inner := strings.TrimSuffix(strings.TrimPrefix(page, "<p>"), "</p>\n")
			if strings.Contains(inner, "<") || html.UnescapeString(inner) != text {
				t.Fatalf("%q is written %q, which shows as %q", text, written, page)
			}
			if back := Unescape([]byte(written)); back != text {
				t.Fatalf("%q is written %q, which unescapes to %q", text, written, back)
			}
		}
	}
}

func TestStoredFormsKeepTheirBytes(t *testing.T) {
	const text = "1. a_b! R&D <i> x>y C# https://a.example"
	for _, c := range [][2]string{
		{Escape(text), `1\. a_b! R\&D &lt;i> x>y C# https://a.example`},
		{EscapeInline(text), `1. a_b! R\&D &lt;i> x>y C# https://a.example`},
		{EscapeDocument(text), `1. a\_b\! R&D &lt;i> x>y C# https://a.example`},
		{EscapeCandidate(text), `1\. a\_b! R\&D &lt;i\> x\>y C\# https\://a.example`},
		{TableHeader("a", ""), "| a |  |\n|---|---|\n"},
		{CodeSpan("a`b"), "`` a`b ``"},
		{CodeBlock("go", "```"), "````go\n```\n````"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestUnescapeReadsOnce(t *testing.T) {
	for raw, want := range map[string]string{
		`\*&copy;&#65;&#x42;`: "*©AB", `\&copy;`: "&copy;", `&#92;*`: `\*`, `&#38;amp;`: "&amp;", `\a &nope; &`: `\a &nope; &`,
	} {
		if got := Unescape([]byte(raw)); got != want {
			t.Errorf("%q: got %q, want %q", raw, got, want)
		}
	}
}
