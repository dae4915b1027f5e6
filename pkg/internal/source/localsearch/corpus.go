package localsearch

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/search/indexcache"
	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/terms"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	corpusName        = "corpus"
	maxPassagesOfPage = 5
)

// corpusSearcher is the provider corpus. It gives passages of each page's current
// capture, ready to quote.
type corpusSearcher struct {
	catalog *indexcache.Cache
	widen   int
	ranker  *semanticRanker

	// Only a search by meaning reads them all.
	reading   sync.Once
	documents []indexcache.Document
	numbers   map[string]int // by file
	err       error
}

func openCorpus(arg string, o source.Options) (source.Searcher, error) {
	if arg != "" {
		return nil, failure.New(source.BadProvider, "the provider corpus takes no argument").WithRemedy("to search another project, pass -C DIR")
	}
	root, err := project.Require()
	if err != nil {
		return nil, err
	}
	c := &corpusSearcher{catalog: indexcache.New(root, func(problems []error) { warnUnread(o, "the corpus", problems) }), widen: o.Settings.Widen}
	c.ranker, err = newSemanticRanker(o)
	return c, err
}

func (c *corpusSearcher) Search(ctx context.Context, q source.Query) ([]stream.Hit, error) {
	results, err := c.rank(ctx, q)
	if err != nil {
		return nil, err
	}
	hits, wanted := make([]stream.Hit, len(results)), question.Terms(q.Text)
	var quoting errgroup.Group
	quoting.SetLimit(runtime.GOMAXPROCS(0))
	for i, result := range results {
		quoting.Go(func() error {
			hits[i] = hitOf(result, wanted)
			hits[i].Snippet = result.Widened(result.Capture.Body, c.widen)
			return nil
		})
	}
	return hits, quoting.Wait()
}

func hitOf(r indexcache.Result, wanted terms.Set) stream.Hit {
	hit := stream.Hit{
		ID:        r.Page.ID,
		File:      r.Page.File,
		URL:       r.Page.URL,
		Transport: r.Page.Transport,
		Private:   r.Page.Private,
		Closeness: r.Closeness,
		Title:     r.Capture.Title,
		Published: r.Capture.Published,
		Heading:   r.HeadingUnder(r.Capture.Title),
		Snippet:   r.Text,
		Quote:     quote.Marker(passage.Best(r.Text, wanted), r.Capture.Body),
	}
	if sourceType := stream.SourceType(r.Page.SourceType); sourceType.Valid() {
		hit.SourceType = sourceType
	}
	return hit
}
