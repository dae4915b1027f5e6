package localsearch

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/corpus/privacy"
	"github.com/citekit/citekit/pkg/internal/search/indexcache"
	"github.com/citekit/citekit/pkg/internal/search/semantic"
	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/stream"
)

func (c *corpusSearcher) rank(ctx context.Context, q source.Query) ([]indexcache.Result, error) {
	if !c.ranker.canRank(q) {
		return c.catalog.Search(ctx, q.Text, q.Limit, maxPassagesOfPage)
	}
	if c.reading.Do(func() { c.read(ctx) }); c.err != nil {
		return nil, c.err
	}
	fused, err := c.ranker.fuse(ctx, q, maxPassagesOfPage, c.texts, func(limit, perPage int) ([]semantic.Found, error) {
		results, err := c.catalog.Search(ctx, q.Text, limit, perPage)
		var found []semantic.Found
		for _, r := range results {
			if number, known := c.numbers[r.Page.File]; known {
				found = append(found, semantic.Found{Document: number, Passage: r.Passage})
			}
		}
		return found, err
	})
	results := make([]indexcache.Result, len(fused))
	for i, found := range fused {
		document := c.documents[found.Document]
		results[i] = indexcache.Result{Passage: found.Passage, Page: document.Page, Capture: document.Capture, Closeness: found.Closeness}
	}
	return results, err
}

func (c *corpusSearcher) read(ctx context.Context) {
	c.documents, c.err = c.catalog.Documents(ctx)
	c.numbers = map[string]int{}
	for number, document := range c.documents {
		c.numbers[document.Page.File] = number
	}
}

func (c *corpusSearcher) texts() []semantic.Document {
	texts := make([]semantic.Document, len(c.documents))
	for i, d := range c.documents {
		texts[i] = semantic.Document{
			Title: d.Capture.Title, Text: d.Capture.Body, File: d.Page.File,
			Private: privacy.IsPrivate(stream.Response{URL: d.Page.URL, FinalURL: d.Capture.URL, Transport: d.Page.Transport, Private: d.Page.Private}),
		}
	}
	return texts
}
