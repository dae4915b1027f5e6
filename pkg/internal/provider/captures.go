package provider

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/passage"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/quote"
	"github.com/citekit/citekit/pkg/internal/retrieval"
	"github.com/citekit/citekit/pkg/internal/table"
	"github.com/citekit/citekit/pkg/internal/terms"
	"github.com/citekit/citekit/pkg/stream"
)

const capturesName = "corpus"

// captures is the provider corpus. It gives passages of each page's current
// capture, ready to quote.
type captures struct {
	Options
	root  string
	shelf shelf
	pages []shelvedPage // by their numbers in the index
}

type shelvedPage struct {
	hit  stream.Hit // what all its passages share
	body string
}

func openCaptures(arg string, o Options) (searcher, error) {
	if arg != "" {
		return nil, failure.New(badProvider, "the provider corpus takes no argument").WithRemedy("to search another project, pass -C DIR")
	}
	root, err := project.Require()
	return &captures{Options: o, root: root}, err
}

func (c *captures) Search(ctx context.Context, q Query) ([]stream.Hit, error) {
	index, err := c.shelf.open(ctx, c.build)
	if err != nil {
		return nil, err
	}
	var hits []stream.Hit
	wanted := terms.Distinctive(q.Text)
	for _, match := range index.Search(q.Text, q.Limit, maxPassagesOfPage) {
		page := c.pages[match.Document]
		hit := page.hit
		hit.Heading, hit.Snippet = match.HeadingUnder(hit.Title), match.Text
		hit.Quote = quote.Marker(passage.Best(match.Text, wanted), page.body)
		hits = append(hits, hit)
	}
	return hits, nil
}

const maxPassagesOfPage = 5

func (c *captures) build(ctx context.Context) (*retrieval.Index, error) {
	snapshot, err := corpus.Open(c.root)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{project.Ledger, project.Evidence} {
		if err := snapshot.Errors[name]; err != nil && !snapshot.Missing(name) {
			return nil, err
		}
	}
	sources, rows := snapshot.Current(), snapshot.RowsByCapture()
	c.pages = make([]shelvedPage, len(sources))
	return indexReadable(ctx, c.Options, "the corpus", len(sources), func(n int) (retrieval.Document, error) {
		entry := sources[n].Entry
		captured, err := snapshot.ReadCapture(entry.Raw)
		hit := stream.Hit{ID: sources[n].ID, File: entry.Raw, URL: entry.AskedURL(), Title: captured.Title, Published: captured.Published, Transport: entry.Transport}
		if sourceType := stream.SourceType(rows[entry.Raw].Get(table.Type)); sourceType.Valid() {
			hit.SourceType = sourceType
		}
		c.pages[n] = shelvedPage{hit, captured.Body}
		return retrieval.Document{Title: captured.Title, Text: captured.Body}, err
	})
}
