package source

import (
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// A result is one item of a service's answer, as plain text.
type result struct {
	url, title, snippet, date string
}

// hits keeps the results that are web pages. To keep none of several means
// that the answer was misread, which must not pass for "no results".
func (s *service) hits(results []result) ([]stream.Hit, error) {
	var hits []stream.Hit
	for _, r := range results {
		r.url = s.scrub(r.url)
		if _, err := urls.Normal(r.url); err != nil || !urls.IsWeb(r.url) {
			continue
		}
		hits = append(hits, stream.Hit{
			URL:       r.url,
			Title:     oneLine(s.scrub(r.title)),
			Snippet:   oneLine(s.scrub(r.snippet)),
			Published: day(r.date, time.Now()),
			Trail:     stream.Trail{SourceType: stream.Secondary},
		})
	}
	if len(hits) == 0 && len(results) > 0 {
		return nil, s.misshapen("has results, but none with a web address")
	}
	return hits, nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func textOfHTML(fragment string) string {
	page, err := goquery.NewDocumentFromReader(strings.NewReader(fragment))
	if err != nil {
		return ""
	}
	return page.Text()
}

// withoutCommands drops the marks by which a word of a query would redirect
// the search or change its engines, as "!g" and ":de" do.
func withoutCommands(query, marks string) string {
	words := strings.Fields(query)
	for i, word := range words {
		words[i] = strings.TrimLeft(word, marks)
	}
	return oneLine(strings.Join(words, " "))
}
