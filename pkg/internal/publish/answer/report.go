// Package answer writes the report that answers a question: quotations or a
// model's sentences, each with its citation. Text from a page cannot become a
// link or a citation in it.
package answer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Report is the answer to a question. Every string in it is plain text, apart from
// code between backticks.
type Report struct {
	Question string
	// Method says how and when it was written, where a reader needs to know.
	Method   string
	Sections []Section
	Sources  []Source
	// Gaps are what the sources did not cover.
	Gaps []string
}

// Section answers one subquestion.
type Section struct {
	Heading    string
	Paragraphs []Paragraph
}

// Paragraph is prose, or a source's own words.
type Paragraph struct {
	Quoted    bool
	Sentences []Sentence
	// Code is an example that ends a quotation.
	Code string
	// Caption follows it, to say where it is from.
	Caption string
}

// Sentence is one claim.
type Sentence struct {
	Text string
	// IDs are the evidence rows that it cites.
	IDs []string
	// Flag is a warning to show beside it.
	Flag string
}

// Source is a page that a report cites.
type Source struct {
	ID, Title, URL     string
	Published, Fetched string // days
	// Label says how the page differs from the live, public one, or is "".
	Label string
}

// Dates says when the page was published, if that is known, and fetched. Its label follows.
func (s Source) Dates() string {
	fetched := "fetched " + cmp.Or(s.Fetched, "on an unknown day")
	if s.Label != "" {
		fetched += ", " + s.Label
	}
	if s.Published == "" {
		return fetched
	}
	return "published " + s.Published + ", " + fetched
}

// Markdown returns the report, with citations that package citations reads.
func (r Report) Markdown() string {
	blocks := []string{"# " + escapeProse(r.Question)}
	if r.Method != "" {
		blocks = append(blocks, markdown.EscapeDocument(r.Method))
	}
	for _, section := range r.Sections {
		if section.Heading != "" {
			blocks = append(blocks, "## "+escapeProse(section.Heading))
		}
		for _, p := range section.Paragraphs {
			blocks = append(blocks, p.Markdown())
		}
	}
	if len(r.Sources) > 0 {
		var items []string
		for i, s := range r.Sources {
			items = append(items, fmt.Sprintf("%d. [%s] %s, %s", i+1, markdown.EscapeDocument(s.ID), s.reference(), markdown.EscapeDocument(s.Dates())))
		}
		blocks = append(blocks, "## Sources", strings.Join(items, "\n"))
	}
	var gaps []string
	for _, gap := range r.Gaps {
		gaps = append(gaps, "- "+escapeProse(gap))
	}
	if len(gaps) > 0 {
		blocks = append(blocks, "## Not covered", strings.Join(gaps, "\n"))
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func (s Source) reference() string {
	if urls.IsWeb(s.URL) {
		return strings.ReplaceAll(markdown.DocumentLink(s.Title, s.URL), "&lt;", `\<`)
	}
	return strings.TrimPrefix(escapeProse(s.Title)+", ", ", ") + codeSpan(s.URL)
}

// LineIn returns the line of a report's Markdown on which the paragraph starts.
func (p Paragraph) LineIn(text string) int {
	before, _, _ := strings.Cut(text, "\n"+p.Markdown())
	return strings.Count(before, "\n") + 2
}

// Markdown returns the paragraph as it stands in a report.
func (p Paragraph) Markdown() string {
	var words []string
	if p.Quoted {
		words = append(words, ">")
	}
	for _, s := range p.Sentences {
		words = append(words, escapeProse(s.Text))
		for _, id := range s.IDs {
			words = append(words, "["+markdown.EscapeDocument(id)+"]")
		}
		if s.Flag != "" {
			words = append(words, "**("+escapeProse(s.Flag)+")**")
		}
	}
	text := strings.Join(words, " ") + quotedCode(p.Code)
	if p.Caption != "" {
		text += "\n\n" + captionPrefix + escapeProse(p.Caption)
	}
	return text
}

const captionPrefix = "— "

// quotedCode returns the lines that add code to a quotation, in a fence that it cannot close.
func quotedCode(code string) string {
	if code == "" {
		return ""
	}
	code = plain.Clean(strings.ReplaceAll(code, "\r", ""))
	return strings.ReplaceAll("\n"+markdown.CodeBlock("", code), "\n", "\n> ")
}
