package findings

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestMarkdownLeavesTextInert(t *testing.T) {
	markup := rapid.StringMatching("(a|1| |\n|\n\n|`|\\\\|\\*|_|~|!|\\[|\\]|\\(|\\)|<|>|<img src=x>|&#64;me|@me|#1|# |https://a\\.example|www\\.a\\.example|me@a\\.example){0,12}")
	ours := regexp.MustCompile(`<code>[^<]*</code>|</?(ul|li|em|strong)>`)
	live := regexp.MustCompile(`<|@|#1`)
	soak.Check(t, func(t *rapid.T) {
		text := func() string { return markup.Draw(t, "text") }
		entry := markdownItem(terminal.SupportItem(stream.Support{
			Claim:   stream.Claim{Text: text(), File: text()},
			Outcome: stream.Weak, Message: text(), Passage: text(), URL: text(), Missing: []string{"a", "1"},
		}))
		var html bytes.Buffer
		if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(entry), &html); err != nil {
			t.Fatal(err)
		}
		if live.MatchString(ours.ReplaceAllString(html.String(), " ")) {
			t.Fatalf("%s\nbecomes\n%s", entry, &html)
		}
	})
}

func TestMarkdownFitsAComment(t *testing.T) {
	var r Review
	for range 1000 {
		r.items = append(r.items, terminal.SupportItem(stream.Support{Outcome: stream.Weak, Passage: strings.Repeat("word ", 80)}))
	}
	var comment strings.Builder
	if err := r.WriteMarkdown(&comment); err != nil {
		t.Fatal(err)
	}
	if comment.Len() > 65_536 || !strings.Contains(comment.String(), "more did not fit") {
		t.Errorf("%d bytes, ending in %q", comment.Len(), comment.String()[comment.Len()-300:])
	}
}
