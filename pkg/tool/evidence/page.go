package evidence

import (
	"slices"
	"sort"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// excerpt is some of a capture's words, and the heading above them.
type excerpt struct {
	Heading string `json:"heading,omitempty"`
	Text    string `json:"text"`
}

// page is a capture's body, cut into pieces that join up to its plain text.
type page struct {
	body   string
	pieces []piece
}

// piece is a sentence, or a part of one that is too long to show.
type piece struct {
	text, heading string
	block         int
}

func newPage(body string) page {
	p, heading := page{body: body}, ""
	for block := range passage.Blocks(body) {
		text := passage.Plain(block.Text)
		if block.Kind == passage.Heading {
			heading = text
		}
		for _, part := range cut(text + " ") {
			p.pieces = append(p.pieces, piece{part, heading, block.Start})
		}
	}
	return p
}

// cut splits text after each sentence, and loses none of it.
func cut(text string) []string {
	const longest = 300
	var parts []string
	for _, sentence := range passage.Sentences(text) {
		start := strings.Index(text, sentence)
		if start < 0 {
			break
		}
		for end := start + len(sentence); end > 0; {
			part, _ := passage.Clip(text[:end], longest)
			parts, text, end = append(parts, part), text[len(part):], end-len(part)
		}
	}
	return append(parts, text)
}

// show sets a quote in its context, or beside the passage that is most like it.
func (p page) show(facts rules.QuoteFacts) quoted {
	shown, q := quoted{QuoteFacts: facts}, quote.New(facts.Text)
	if facts.Found {
		shown.Excerpt = p.around(q)
	}
	if shown.Excerpt == nil {
		shown.Nearest = quote.Nearest(p.body, q)
	}
	return shown
}

// best returns the sentence that says most about a question, in its context.
func (p page) best(question string) *excerpt {
	const longest = 400
	sentence, _ := passage.Clip(passage.Best(p.body, terms.Distinctive(question)), longest)
	if found := p.around(quote.New(sentence)); found != nil || sentence == "" {
		return found
	}
	return &excerpt{Text: sentence}
}

// around returns the fewest pieces that hold a quote, with a neighbour from the
// same block on each side. It is nil if the page lacks the quote.
func (p page) around(q quote.Quote) *excerpt {
	holds := func(start, end int) bool { return quote.Prepare(join(p.pieces[start:end])).Find(q).Found }
	end := sort.Search(len(p.pieces)+1, func(end int) bool { return holds(0, end) })
	if end > len(p.pieces) {
		return nil
	}
	start := sort.Search(end, func(start int) bool { return !holds(start+1, end) })
	if start > 0 && p.pieces[start-1].block == p.pieces[start].block {
		start--
	}
	if end < len(p.pieces) && p.pieces[end].block == p.pieces[end-1].block {
		end++
	}
	return &excerpt{p.pieces[start].heading, strings.TrimSpace(join(abridged(p.pieces[start:end])))}
}

// abridged keeps the ends of a run, since an ellipsis can skip a whole page.
func abridged(run []piece) []piece {
	const kept = 4
	if len(run) <= 2*kept {
		return run
	}
	return slices.Concat(run[:kept], []piece{{text: " … "}}, run[len(run)-kept:])
}

func join(pieces []piece) string {
	var text strings.Builder
	for _, p := range pieces {
		text.WriteString(p.text)
	}
	return text.String()
}
