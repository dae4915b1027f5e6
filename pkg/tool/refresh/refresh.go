// Package refresh is "cite refresh", which notices when sources change.
package refresh

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "refresh",
		Summary: "fetch the stale captures again, and say which quotes still hold",
		Description: `Each quote holds, has changed, is gone, or is on a page that was unreachable.
Where a page has changed and all its quotes hold, the Finding and the citations
move to the new row. --force fetches the fresh captures too, and local files
are read again only under --allow-dir.

The exit is 1 only when a quote has changed or is gone.`,
		Example:  "cite refresh\ncite refresh --force --format markdown",
		Settings: settings.Select | settings.Fetch,
		Flags:    pipeline.DocumentFlags(),
		Formats:  command.Documents,
		Strict:   "fail on an unreachable page, and on a cited row with no quote to look for",
		Run:      run,
	}
}

func run(ctx context.Context, call *command.Call) error {
	if call.Flags.Bool("print") {
		return pipeline.Print(call, "refresh")
	}
	if _, err := project.Require(); err != nil {
		return err
	}
	if err := call.Settings.MayCollect("refresh"); err != nil {
		return err
	}
	return pipeline.Run(ctx, call, "refresh")
}
