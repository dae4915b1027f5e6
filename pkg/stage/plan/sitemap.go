package plan

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/sitemap"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

func (p *planner) readSitemaps(ctx context.Context, typed []string) error {
	urls := make([]string, len(typed))
	for i := range typed {
		url, err := address.Typed(typed[i])
		if err != nil {
			return err
		}
		urls[i] = url
	}
	client, err := web.New(p.call.Settings, urls)
	if err != nil {
		return err
	}
	reader := sitemap.Reader{Client: client, Limits: web.LimitsOf(p.call.Settings)}
	for _, url := range urls {
		p.add("sitemap", func() error { return p.writeSitemap(ctx, reader, url) })
	}
	return nil
}

// writeSitemap goes on past one broken sitemap of many, but a site that lists
// nothing at all is fatal, as a missing file would be.
func (p *planner) writeSitemap(ctx context.Context, reader sitemap.Reader, url string) error {
	listed := false
	for page, err := range reader.Pages(ctx, url) {
		if err == nil && !address.IsWeb(page) {
			err = failure.New("bad-url", "the sitemap lists %q, which is not an http or https URL", page)
		}
		if err != nil {
			failed := failure.Record(p.call.Stage, err)
			failed.URL = address.Redact(page)
			err = p.call.Fail(stream.Line{}, failed)
		} else {
			listed, err = true, p.call.Out.Write(stream.Target{URL: page, Trail: stream.Trail{SourceType: stream.Primary}})
		}
		if err != nil {
			return err
		}
	}
	if listed || ctx.Err() != nil {
		return nil
	}
	return failure.New("bad-sitemap", "no page could be listed from %s", address.Redact(url))
}
