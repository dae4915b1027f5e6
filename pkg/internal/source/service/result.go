package service

import (
	"time"

	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// A Result is one item of a service's answer, as plain text.
type Result struct {
	URL, Title, Snippet, Date string
}

// Hits keeps the results that are web pages. To keep none of several means
// that the answer was misread, which must not pass for "no results".
func (c *Client) Hits(results []Result) ([]stream.Hit, error) {
	var hits []stream.Hit
	for _, r := range results {
		r.URL = c.Scrub(r.URL)
		if _, err := urls.Normal(r.URL); err != nil || !urls.IsWeb(r.URL) {
			continue
		}
		hits = append(hits, stream.Hit{
			URL:       r.URL,
			Title:     plain.OneLine(c.Scrub(r.Title)),
			Snippet:   plain.OneLine(c.Scrub(r.Snippet)),
			Published: parseDay(r.Date, time.Now()),
			Trail:     stream.Trail{SourceType: stream.Secondary},
		})
	}
	if len(hits) == 0 && len(results) > 0 {
		return nil, c.BadAnswer("has results, but none with a web address")
	}
	return hits, nil
}
