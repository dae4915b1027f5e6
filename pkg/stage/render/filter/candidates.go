package filter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// candidates turns a search's pages into notes for the map, so that a recorder
// after it lists them and stores none.
type candidates struct {
	call *command.Call
	// read pages have an outline. They are listed first, as select chose them first.
	read, unread []stream.Candidate
}

func (c *candidates) take(line stream.Line) error {
	switch line.Type {
	case stream.TypePage:
		page := decodeLeniently[stream.Page](line)
		c.read = append(c.read, withOutline(cmp.Or(page.FinalURL, page.URL), page.Title, page.Text))
		return nil
	case stream.TypeSkip:
		return c.takeSkip(line)
	case stream.TypeFailure:
		// With no time of fetching it stays out of the ledger: a look is no attempt to collect.
		failed := decodeLeniently[stream.Failure](line)
		return c.call.Out.Replace(line, stream.Failure{Stage: failed.Stage, Reason: failed.Reason, Message: failed.Message}, "fetched_at")
	default:
		return c.call.Out.Pass(line)
	}
}

func (c *candidates) takeSkip(line stream.Line) error {
	hit := decodeLeniently[stream.Hit](line) // a skip keeps the fields of its hit
	switch skip := decodeLeniently[stream.Skip](line); skip.Reason {
	case "fresh":
		c.read = append(c.read, withOutline(hit.URL, hit.Title, capturedText(skip.File)))
	case "outranked", "over-budget":
		c.unread = append(c.unread, stream.Candidate{URL: hit.URL, Title: hit.Title})
	default:
		return c.call.Out.Pass(line)
	}
	return nil
}

func (c *candidates) finish() error {
	seen := map[string]bool{}
	for _, page := range slices.Concat(c.read, c.unread) {
		if key := urls.Key(page.URL); !seen[key] {
			seen[key], page.URL = true, urls.Redact(page.URL)
			if err := c.call.Out.Write(stream.Note{Candidate: &page}); err != nil {
				return err
			}
		}
	}
	if len(seen) == 0 {
		return c.call.Skip(stream.Line{}, stream.Skip{Reason: "no-candidates", Message: "the search gave no page, so only the rows are drafted"})
	}
	return nil
}

// capturedText returns "" for a capture that cannot be read, which costs only an outline.
func capturedText(file string) string {
	tree, err := corpus.OpenTree(project.Find())
	if err != nil {
		return ""
	}
	text, _ := corpus.ReadFile(tree, file, capture.MaxBytes)
	return capture.Parse(text).Body
}

// withOutline gives a page the headings of as many levels as fit in a short list.
func withOutline(url, title, text string) stream.Candidate {
	const most = 12
	var headings []passage.Block
	for block := range passage.Blocks(text) {
		if block.Kind != passage.Heading {
			continue
		}
		if block.Text = passage.Plain(block.Text); block.Text != "" && !strings.EqualFold(block.Text, title) {
			headings = append(headings, block)
		}
	}
	for level := 6; len(headings) > most && level > 2; level-- {
		if upper := slices.DeleteFunc(slices.Clone(headings), func(h passage.Block) bool { return h.Level >= level }); len(upper) > 1 {
			headings = upper
		}
	}
	page := stream.Candidate{URL: url, Title: title}
	for _, heading := range headings[:min(len(headings), most)] {
		page.Outline = append(page.Outline, heading.Text)
	}
	return page
}
