// Package search is the stage that turns queries into hits.
package search

import (
	"context"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/secret"
	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/source/all"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// Main runs cite-search and exits.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-search",
		Summary: "turn queries into hits from the web, a folder or the corpus",
		Args:    "[QUERY...]",
		Description: `Each argument, plain line and query record is one query. It passes on, followed
by its hits. All providers are asked, and their hits are interleaved by rank.

Providers:
  local:DIR             documents in a folder, each with its best passage
  corpus                passages of the project's captures, ready to quote
  searxng:URL           a SearXNG server that has JSON turned on
  duckduckgo[:URL]      DuckDuckGo's first page of results
  wikipedia[:LANG|URL]  Wikipedia, in English unless you name a language
  arxiv[:URL]           abstracts of papers on arXiv

Paid providers, each with its key in the environment or your config file:
  brave, exa, firecrawl, serpapi, serper, tavily

The setting search-apis adds your own. A query for the latest of something is
sent with the current year appended, and its hits come newest first.`,
		Example:  `cite-search --provider local:docs "connection limits" | cite-select | cite-fetch`,
		Settings: settings.Search | settings.Embedding | settings.Model,
		TopFlags: []string{"provider", "limit", "widen", "embed-model", "format", "jq"},
		Strict:   "exit 1 if a provider failed",
		Run:      run,
	})
}

func run(ctx context.Context, call *command.Call) error {
	scanner := secret.NewScanner(project.Find(), call.Settings)
	panel, err := all.Open(source.Options{Settings: call.Settings, Warnf: call.Warnf, CheckSecrets: scanner.CheckPage})
	if err != nil {
		return err
	}
	queue := newQueue(ctx, call, panel)
	err = call.Each(ctx, func(line stream.Line) error {
		if line.Plain == "" && line.Type != stream.TypeQuery {
			return queue.pass(line)
		}
		q, err := parseQuery(line, call.Settings.Limit)
		if err != nil {
			return err
		}
		return queue.add(q)
	})
	if unwritten := queue.wait(); unwritten != nil {
		return unwritten
	}
	return err
}

// A query is one search to make.
type query struct {
	text    string
	limit   int
	private bool
	// line is the record to pass on, and legacy the part that its results inherit.
	line, inherited stream.Line
}

func parseQuery(line stream.Line, defaultLimit int) (q query, err error) {
	record := stream.Query{Q: line.Plain}
	if line.Plain == "" {
		err = line.Decode(&record)
	}
	switch {
	case err != nil:
		return q, err
	case strings.TrimSpace(record.Q) == "":
		return q, line.Errorf(`a query needs words in its "q"`)
	case record.Limit < 0:
		return q, line.Errorf(`the "limit" of a query cannot be %d`, record.Limit)
	}
	q = query{text: record.Q, limit: record.Limit, private: record.Private, line: line}
	if q.limit == 0 {
		q.limit = defaultLimit
	}
	q.inherited, err = line.Replace(stream.Query{Q: record.Q}, "limit", "keep", "prefer")
	if line.Plain != "" {
		q.line = q.inherited // later stages know only records
	}
	return q, err
}
