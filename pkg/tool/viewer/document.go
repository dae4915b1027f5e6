package viewer

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/publish/runtree"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// document is a page's full text, and what is to be highlighted in it.
type document struct {
	id, title, url, file, retrieved string
	// problem says why the body is absent, or not to be trusted.
	problem, body string

	quotes []quote.Quote
	// What the search said picks a passage when there are no quotes.
	query, snippet, heading string
}

// quotesOf returns what a record quotes from its page.
func quotesOf(n *runtree.Node) []quote.Quote {
	if marked, _ := quote.Parse(n.Trail("quote")); len(marked) > 0 {
		return marked
	}
	var quotes []quote.Quote
	if text := cmp.Or(n.Trail("passage"), n.Trail("quote")); text != "" {
		quotes = append(quotes, quote.New(text))
	}
	for _, sentence := range gjson.GetBytes(n.Line.Raw, "context").Array() {
		quotes = append(quotes, quote.New(sentence.Str))
	}
	return quotes
}

// linkTarget matches what Markdown adds to the words of a link.
var linkTarget = regexp.MustCompile(`\]\([^()\s]*(?: "[^"\n]*")?\)`)

// paragraph is a block of a document, which is styled when it is shown.
type paragraph struct {
	text   string
	quoted [][]int
}

func (p *paragraph) Entry() terminal.Entry {
	style := terminal.Plain
	if isHeading(p.text) {
		style = terminal.Bold
	}
	text := terminal.Styled(style, p.text).Mark(terminal.Faint, linkTarget.FindAllStringIndex(p.text, -1))
	for _, stretch := range p.quoted {
		text = text.Mark(terminal.Quoted, [][]int{stretch})
	}
	return terminal.Entry{Text: text, Apart: true, Whole: true}
}

func (d *document) screen() *screen {
	paragraphs, remarks, highlighted := d.highlight()
	var head []terminal.Entry
	for _, field := range [][2]string{{"title", d.title}, {"url", urls.Redact(d.url)}, {"retrieved", d.retrieved}, {"file", d.file}} {
		if field[1] != "" {
			head = append(head, labelled(terminal.Cyan, field[0], field[1]))
		}
	}
	if d.problem != "" {
		head = append(head, labelled(terminal.Red, "problem", d.problem))
	}
	s := textScreen(strings.TrimSpace(d.id+" "+cmp.Or(d.title, urls.Redact(d.url), d.file)), append(head, remarks...))
	items := s.list(nil)
	for i := range paragraphs {
		items = append(items, &paragraphs[i])
	}
	s.list = func(filter) []item { return items }
	s.hasQuotes, s.warns = highlighted, d.problem != ""
	return s
}

// highlight returns the body with its quotes marked, and says which it lacks.
func (d *document) highlight() (paragraphs []paragraph, remarks []terminal.Entry, highlighted bool) {
	var blocks []string
	if body := strings.Trim(d.body, "\n"); body != "" {
		blocks = strings.Split(body, "\n\n")
	}
	for _, block := range blocks {
		paragraphs = append(paragraphs, paragraph{text: block})
	}
	if len(d.quotes) == 0 && d.query+d.snippet == "" {
		return paragraphs, nil, false
	}
	layout := quote.NewLayout(blocks)
	mark := func(q quote.Quote) bool {
		places := layout.Locate(q)
		for _, at := range places {
			paragraphs[at.Block].quoted = append(paragraphs[at.Block].quoted, []int{at.Start, at.End})
		}
		highlighted = highlighted || len(places) > 0
		return len(places) > 0
	}
	for _, q := range d.quotes {
		if !mark(q) {
			remarks = append(remarks, labelled(terminal.Magenta, "not found", q.Text))
		}
	}
	switch {
	case len(d.quotes) > 0:
	case mark(quote.New(d.snippet)):
		remarks = append(remarks, labelled(terminal.Cyan, "highlighted", "the passage that the search found"))
	case mark(quote.New(nearest(prose(blocks, d.heading), d.query))):
		remarks = append(remarks, labelled(terminal.Cyan, "highlighted", "the passage nearest to the query: "+d.query))
	}
	return paragraphs, remarks, highlighted
}

// nearest returns the best sentence of the first block with the most of the query's
// words. Among all blocks the shortest would win, which is often a cross-reference.
func nearest(blocks []string, query string) string {
	wanted, best, most := terms.Distinctive(query), "", 0
	for _, block := range blocks {
		if shared := wanted.In(passage.Plain(block)).Count(); shared > most {
			best, most = block, shared
		}
	}
	return quote.Nearest(best, quote.New(query))
}

// prose returns the blocks that say something, unlike a heading or a table of
// contents. If one is the given heading, it returns only that section.
func prose(blocks []string, heading string) []string {
	var kept []string
	inSection := false
	for _, block := range blocks {
		title := strings.TrimLeft(block, "# ")
		switch {
		case isHeading(block) && inSection && len(kept) > 0:
			return kept
		case isHeading(block) && title != "" && strings.HasSuffix(heading, passage.Plain(title)):
			kept, inSection = nil, true
		case !isHeading(block) && !loneLink.MatchString(block):
			kept = append(kept, block)
		}
	}
	return kept
}

var loneLink = regexp.MustCompile(`^\[[^\]]*\]\([^)]*\)$`)

func isHeading(block string) bool {
	return strings.HasPrefix(block, "#") && !strings.Contains(block, "\n")
}
