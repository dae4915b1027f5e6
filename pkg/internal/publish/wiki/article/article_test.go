package article

import (
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestNothingIsLive(t *testing.T) {
	pieces := []string{
		"<script>", "<img src=x>", "<!-- citekit:end -->", "&lt;b&gt;", "&#10;", "&#0;", "[x](javascript:a)", "<javascript:a>", "![", "[", "]", "(", ")",
		"](javascript:a)", "[r]: javascript:a", "[r]", "[^1]", "[^1]: ", ":", "[[n]]", "[k](keep)", "https://a.example/", "`", "``", "```", "~~~", "\\", "!", "*", "_", "|", "| - |",
		"\n", "\n", "\n\n", "  \n", "    ", "\t", "> ", "- ", "1. ", "[ ] ", "# ", "---", " ", "word", "> [!NOTE]\n", "[!NOTE]", "<div>", "Word", "\r", "\x00",
	}
	random := soak.Rand(t)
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
		_ = ast.Walk(markdown.Parse(markdown.Wiki, []byte(page)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
			switch n := node.(type) {
			case *ast.RawHTML, *ast.HTMLBlock, *ast.Image, *ast.AutoLink:
				live = true
			case *ast.Link:
				live = live || string(n.Destination) != "kept.md"
			}
			return ast.WalkContinue, nil
		})
		if live || len(a.Tags) < minTags || len(a.Tags) > maxTags || strings.Contains(a.Summary+a.Title, "\n") {
			t.Fatalf("%q became %q, with tags %q", text.String(), page, a.Tags)
		}
	}
}

func TestSummary(t *testing.T) {
	for text, want := range map[string]string{
		"# a(1)\n\n## NAME\n\na - Count the boats\n":                           "Count the boats.",
		"---\ndescription: Why boats float\n---\nThe hull is made of oak.\n":   "Why boats float.",
		"# Boats\n\nCopyright 2020 by the harbour.\n\nA boat needs a berth.\n": "A boat needs a berth.",
		"The hull is made of oak.1 It was built in May.2\n":                    "The hull is made of oak.",
		"# Boats\n\n## Hulls\n\n## Sails\n":                                    "Covers Hulls; Sails.",
	} {
		if got := New(Input{Text: text}).Summary; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLayoutIsKept(t *testing.T) {
	for _, c := range []struct {
		in   Input
		want string
	}{
		{Input{Text: "> [!NOTE]\n> Mind *the* gap."}, "> [!NOTE]\n> Mind *the* gap.\n"},
		{Input{Text: "> [!TIP]\n>\n> Wait."}, "> [!TIP]\n> Wait.\n"},
		{Input{Text: "> [!x] y"}, "> \\[!x\\] y\n"},
		{Input{Text: "a|b|c\n:-|-:|-\n1|2|3"}, "| a | b | c |\n| :-- | --: | --- |\n| 1 | 2 | 3 |\n"},
		{Input{Text: "<details><summary>Q &amp; A</summary>\n\nNone.\n\n</details>"}, "Q & A\n\nNone.\n"},
		{Input{Text: "<div><video></div>"}, "```html\n<div><video></div>\n```\n"},
		{Input{Text: "Present: Ana\nBo: renew it", Plain: true}, "Present: Ana  \nBo: renew it\n"},
		{Input{Text: "```moor``` ties up.", Plain: true}, "`moor` ties up.\n"},
		{Input{Text: "````\n```\n````", Plain: true}, "````\n```\n````\n"},
		{Input{Text: `Type \&copy; here.`}, "Type \\&copy; here.\n"},
		{Input{Text: "The boat sails\nat six.", Plain: true}, "The boat sails at six.\n"},
	} {
		if got := New(c.in).Markdown(nil); got != "# Untitled\n\n"+c.want {
			t.Errorf("%q: got %q, want %q", c.in.Text, got, c.want)
		}
	}
}

func TestPageMarkIsNoTitle(t *testing.T) {
	for text, want := range map[string]string{
		"## Page 1\n\n### Tides\n\nText.\n": "Tides",
		"## Page 1\n\nText.\n":              "a.pdf",
		"## Page 1\n\n## Page 2\n":          "a.pdf",
		"## Page layout\n\n### Margins\n":   "Page layout",
	} {
		if got := New(Input{Text: text, Name: "a.pdf"}).Title; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestBroadWordIsOnlyHalfATag(t *testing.T) {
	text := "The files list the tides. Each line of the files has a harbour. A lock file guards the berth, and the lock file names the skipper."
	if tags := New(Input{Text: text}).Tags; !slices.Contains(tags, "lock-file") || slices.Contains(tags, "files") || slices.Contains(tags, "line") {
		t.Errorf("got %q", tags)
	}
}

func TestAmountIsNoTag(t *testing.T) {
	tags := New(Input{Text: "Backups are kept for seven years in the vault, with the ledger and the keys."}).Tags
	if slices.Sort(tags); !slices.Equal(tags, []string{"backups", "keys", "ledger", "vault"}) {
		t.Errorf("got %q", tags)
	}
}
