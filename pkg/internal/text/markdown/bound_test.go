package markdown

import (
	"bytes"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/citekit/citekit/testscripts/soak"
)

func markdown(bounded bool) goldmark.Markdown {
	m := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote))
	if bounded {
		Bound(m.Parser())
	}
	return m
}

func render(t *testing.T, source string, bounded bool) string {
	var out bytes.Buffer
	if err := markdown(bounded).Convert([]byte(source), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestBounds(t *testing.T) {
	repeat := strings.Repeat
	table := func(columns int) string { return repeat("|a", columns) + "|\n" + repeat("|-", columns) + "|\n" }
	for name, c := range map[string]struct {
		within, past string
		line         int
	}{
		"quotations": {repeat("> ", 100) + "a", repeat("> ", 101) + "a", 1},
		"lists":      {repeat("- ", 50) + "a", "a\n\n" + repeat("- ", 51) + "a", 3},
		"emphasis":   {repeat("*a* ", 1500), repeat("*a* ", 1501), 1},
		"strikes":    {repeat("~~a~~ ", 1500), repeat("~~a~~ ", 1501), 1},
		"links":      {repeat("[a](b) [1] snake_case <b>\n", 3000), repeat("[a](b)\n", 3001), 3001},
		"comments":   {repeat("a <!-- b --> ", 3000), repeat("a <!-- b --> ", 3001), 1},
		"paragraphs": {repeat(repeat("_a_ ", 1000)+"\n\n", 2), repeat(repeat("_a_ ", 1000)+"\n", 2), 2},
		"items":      {repeat("2. *a*\n", 1501), "a\n" + repeat("2. *a*\n", 1501), 1502},
		"rows":       {table(1) + repeat("|*a*|\n", 1501), repeat("|*a*|\n", 1501), 1501},
		"columns":    {table(300), table(301), 2},
	} {
		t.Run(name, func(t *testing.T) {
			parser := markdown(true).Parser()
			if line := Line(parser, c.past); line != c.line || render(t, c.past, true) == render(t, c.past, false) {
				t.Errorf("past the bound: want line %d and plain text, got line %d", c.line, line)
			}
			if line := Line(parser, c.within); line != 0 || render(t, c.within, true) != render(t, c.within, false) {
				t.Errorf("within the bound: want no line and no change, got line %d", line)
			}
		})
	}
}

func TestOnlyMarkupPastABoundIsReadDifferently(t *testing.T) {
	random := soak.Rand(t)
	pieces := []string{"> ", "- ", "1. ", "* ", "[^n]: ", "\t", "  ", "\n", "\n\n", "a", "*", "_", "~~", "[a](b)", "|", "---", "# ", "```"}
	for range soak.Rounds(500, 20000) {
		var source strings.Builder
		for range 1 + random.IntN(12) {
			source.WriteString(strings.Repeat(pieces[random.IntN(len(pieces))], []int{1, 1, 2, 49, 101}[random.IntN(5)]))
		}
		changed := render(t, source.String(), true) != render(t, source.String(), false)
		if changed && Line(markdown(true).Parser(), source.String()) == 0 {
			t.Fatalf("%q is read differently, with no line named", source.String())
		}
	}
}
