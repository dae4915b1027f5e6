package article

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
)

func TestNothingIsLive(t *testing.T) {
	pieces := []string{
		"<script>", "<img src=x>", "<!-- citekit:end -->", "&lt;b&gt;", "&#10;", "&#0;", "[x](javascript:a)", "<javascript:a>", "![", "[", "]", "(", ")",
		"](javascript:a)", "[r]: javascript:a", "[r]", "[^1]", "[^1]: ", ":", "[[n]]", "[k](keep)", "https://a.example/", "`", "``", "```", "~~~", "\\", "!", "*", "_", "|", "| - |",
		"\n", "\n", "\n\n", "  \n", "    ", "\t", "> ", "- ", "1. ", "[ ] ", "# ", "---", " ", "word", "\r", "\x00",
	}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // a seeded test
	for range 5000 {
		var text strings.Builder
		for range 1 + random.IntN(14) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		a := New(Input{Text: text.String(), Name: "a.md", Plain: random.IntN(4) == 0})
		page := a.Markdown(func(l Link) string {
			if l.Target == "keep" {
				return "kept.md"
			}
			return ""
		})
		live := strings.Contains(page, "\n<!-- citekit:")
		_ = ast.Walk(Parse([]byte(page)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
			switch n := node.(type) {
			case *ast.RawHTML, *ast.HTMLBlock, *ast.Image, *ast.AutoLink:
				live = true
			case *ast.Link:
				live = live || string(n.Destination) != "kept.md"
			}
			return ast.WalkContinue, nil
		})
		if live || len(a.Tags) < fewestTags || len(a.Tags) > mostTags || strings.Contains(a.Summary+a.Title, "\n") {
			t.Fatalf("%q became %q, with tags %q", text.String(), page, a.Tags)
		}
	}
}

func TestSummary(t *testing.T) {
	for text, want := range map[string]string{
		"# a(1)\n\n## NAME\n\na - Count the boats\n":                           "Count the boats.",
		"---\ndescription: Why boats float\n---\nThe hull is made of oak.\n":   "Why boats float.",
		"# Boats\n\nCopyright 2020 by the harbour.\n\nA boat needs a berth.\n": "A boat needs a berth.",
		"# Boats\n\n## Hulls\n\n## Sails\n":                                    "Covers Hulls; Sails.",
	} {
		if got := New(Input{Text: text}).Summary; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
