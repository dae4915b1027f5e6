package mcp

import (
	"cmp"
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/citekit/citekit/pkg/stream"
)

type findArguments struct {
	Query  string `json:"query" jsonschema:"Words that the passage would hold. There are no synonyms."`
	Limit  int    `json:"limit,omitempty" jsonschema:"The most passages. The default is 5."`
	Offset int    `json:"offset,omitempty" jsonschema:"The next_offset of an earlier result."`
}

type findResult struct {
	Passages   []passage `json:"passages,omitempty"`
	NextOffset int       `json:"next_offset,omitempty"`
	Next       string    `json:"next"`
}

type passage struct {
	ID      string    `json:"id" jsonschema:"The evidence row of its page."`
	URL     link      `json:"url"`
	Heading untrusted `json:"heading,omitempty"`
	Text    untrusted `json:"text"`
	Quote   untrusted `json:"quote,omitempty" jsonschema:"Its best sentence, which note accepts as it stands."`
	Private bool      `json:"private,omitempty" jsonschema:"Read with a login: do not pass its text on."`
}

func addFind(s *server) {
	addTool(s, &sdk.Tool{
		Name: "find", Title: "Find passages to quote", Annotations: readsProject(),
		Description: "Find the best passages in the pages already collected, each with its E- id and a quote ready for note. It is free and offline, so try it before collect.",
		InputSchema: schemaOf[findArguments](map[string]constraint{"limit": between(1, itemsPerResult), "offset": between(0, 1000)}),
	}, find)
}

func find(ctx context.Context, c *call, in findArguments) (r findResult, err error) {
	limit := cmp.Or(in.Limit, defaultHits)
	query, err := queryOf(in.Query, in.Offset+limit+1)
	if err != nil {
		return r, err
	}
	t, err := c.run(ctx, process{
		program: "cite-search", args: []string{"--provider", "corpus", "--route=false"}, records: []stream.Record{query},
	})
	if problems := problemsOf(t); err != nil {
		return r, err
	} else if len(problems) > 0 {
		return r, &problems[0]
	}
	hits, next := pageOf(recordsOf[stream.Hit](t), in.Offset, limit)
	r = findResult{NextOffset: next, Next: "No collected page has these words. Try others, or collect more pages."}
	for _, h := range hits {
		r.Passages = append(r.Passages, passage{h.ID, link(h.URL), untrusted(h.Heading), untrusted(h.Snippet), untrusted(h.Quote), h.Private})
		r.Next = withMoreHint("Call note with a finding for the id, and quotes copied from its text. read shows the whole page.", next)
	}
	return r, nil
}
