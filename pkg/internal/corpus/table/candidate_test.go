package table

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestCandidateStaysText(t *testing.T) {
	marks := append(strings.Split("\n\r\t -+*_`~#|<>[]()!\\&=1.", ""), "a", "1. ", "---", "```", "<!--", "[quote: a]", "[x] ", "Topic")
	words := rapid.Map(rapid.SliceOf(rapid.SampledFrom(marks)), func(parts []string) string { return strings.Join(parts, "") })
	soak.Check(t, func(t *rapid.T) {
		page := stream.Candidate{
			URL: "https://example.com/" + words.Draw(t, "path"), Title: words.Draw(t, "title"),
			Owner: words.Draw(t, "owner"), Outline: []string{words.Draw(t, "heading")},
		}
		subtopics := Parse(Map, "")
		for range 2 { // a batch that was interrupted is applied again
			if _, err := subtopics.Apply(Edit{Candidate: &page}); err != nil {
				t.Fatal(err)
			}
		}
		want := "Document Heading Paragraph Heading List ListItem TextBlock AutoLink List ListItem TextBlock"
		if got := structure(subtopics.Text()); got != want {
			t.Fatalf("%s\nparses as %s", subtopics.Text(), got)
		}
	})
}

// structure names each node of a document that is more than text.
func structure(source string) string {
	var kinds []string
	_ = ast.Walk(markdown.Parse(markdown.Wiki, []byte(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Kind() != ast.KindText {
			kinds = append(kinds, node.Kind().String())
		}
		return ast.WalkContinue, nil
	})
	return strings.Join(kinds, " ")
}
