// Package selection is the stage that decides which pages are worth a fetch.
//
// A target is decided at once. Hits are decided a query at a time, except
// under a budget: the queries share it, so they wait for the end of the input.
// What outgrows a fixed amount of memory goes to temporary files.
package selection

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Main runs cite-select.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-select",
		Summary: "choose the hits and targets that are worth a fetch",
		Args:    "[URL...]",
		Description: `It reads hits, targets and plain URLs, and writes a target or a skip for each.
A page is fetched once, and not at all while its capture is fresh. Of a query's
hits it keeps the best few that are on topic, owners' docs first. Targets are
served before hits, and queries share what is left of the budget in turn.`,
		Example:  `cite-search "advisory locks" | cite-select --budget 2 --where '.url | test("forum") | not' | cite-fetch`,
		Settings: settings.Select | settings.Ranking,
		TopFlags: []string{"keep", "budget", "prefer", "where", "force", "format", "jq"},
		Strict:   "exit 1 if any line names no page",
		Run:      run,
	})
}

func run(ctx context.Context, call *command.Call) error {
	s, err := newSelector(call)
	if err != nil {
		return err
	}
	defer s.close()
	if err := command.EachPrepared(ctx, call, newHitDecoder().decode, s.take); err != nil {
		return err
	}
	return s.decideHits()
}
