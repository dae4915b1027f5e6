// Package draft is the stage that turns passages of the corpus into a report.
package draft

import (
	"context"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/drafting"
	"github.com/citekit/citekit/pkg/internal/settings"
)

// Main runs cite-draft.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-draft",
		Summary: "turn passages of the corpus into a cited report",
		Description: `It reads queries and their hits from the provider corpus, and writes a report
record and its claims. The report quotes the best passages for each query, and
ends with what they did not cover.

The exit is 1 when no passage answers any query.`,
		Example: `cite-search --provider corpus "When is an advisory lock released?" |
  cite-draft | cite-check --claims | cite-render report`,
		Settings: settings.Draft,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "save", Usage: "keep the report in research/reports, under a new name", HideDefault: true},
		},
		Run: run,
	})
}

func run(ctx context.Context, call *command.Call) error {
	m, err := readMaterial(ctx, call)
	if err != nil {
		return err
	}
	answer, err := compose(ctx, call, m)
	if err != nil {
		return err
	}
	return publish(ctx, call, m, answer)
}

// compose writes the report. It sets the fate of each passage that it leaves out.
func compose(_ context.Context, _ *command.Call, m *material) (drafting.Report, error) {
	return extract(m)
}
