package mcp

import (
	"cmp"
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/citekit/citekit/pkg/internal/guard/quota"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

const defaultHits = 5

type searchArguments struct {
	Query string `json:"query" jsonschema:"A few distinctive words."`
	Limit int    `json:"limit,omitempty" jsonschema:"The most hits. The default is 5."`
}

type searchResult struct {
	Hits     []hit        `json:"hits,omitempty"`
	Problems []problem    `json:"problems,omitempty" jsonschema:"The providers that failed."`
	Left     quota.Amount `json:"left_today"`
	Next     string       `json:"next"`
}

func (r searchResult) refused() bool { return len(r.Hits) == 0 && len(r.Problems) > 0 }

type hit struct {
	URL       link      `json:"url"`
	Title     untrusted `json:"title,omitempty"`
	Snippet   untrusted `json:"snippet,omitempty"`
	Published untrusted `json:"published,omitempty"`
}

func addSearch(s *server) {
	addTool(s, &sdk.Tool{
		Name: "search", Title: "Search for sources", Annotations: readsWeb(),
		Description: "List pages for a query, from the search providers that the user has set up. It costs one search of the day's allowance. " +
			"Nothing is recorded and a snippet is not evidence: pass the URLs that you want to collect.",
		InputSchema: schemaOf[searchArguments](map[string]constraint{"limit": between(1, itemsPerResult)}),
	}, search)
}

func search(ctx context.Context, c *call, in searchArguments) (r searchResult, err error) {
	query, err := queryOf(in.Query, cmp.Or(in.Limit, defaultHits))
	if err != nil {
		return r, err
	}
	s, err := c.runWithQuota(ctx, quotaRequest{searches: 1}, process{program: "cite-search", records: []stream.Record{query}})
	if err != nil {
		return r, err
	}
	r = searchResult{Problems: problemsOf(s.transcript), Left: s.left, Next: "Nothing was found. Try fewer or other words, or collect a URL that you know."}
	for _, h := range recordsOf[stream.Hit](s.transcript) {
		r.Hits = append(r.Hits, hit{link(h.URL), untrusted(h.Title), untrusted(h.Snippet), untrusted(h.Published)})
		r.Next = "Call collect with the URLs worth citing. Prefer the pages of whoever owns the fact."
	}
	return r, nil
}

func queryOf(words string, limit int) (stream.Query, error) {
	const longest = 1000
	switch words = plain.OneLine(withoutMarkers(words)); {
	case words == "":
		return stream.Query{}, badArgument("a query needs some words")
	case len(words) > longest:
		return stream.Query{}, badArgument("a query may have at most %d bytes; use a few distinctive words", longest)
	}
	return stream.Query{Q: words, Limit: limit}, nil
}
