// Package refresh is "cite refresh", which notices when sources change.
package refresh

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/invocation"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "refresh",
		Summary: "fetch old pages again, and say which quotes they still have",
		Description: `It fetches each saved page that is older than --refresh-days, or with --force
every page, and looks in it for the quotes that you noted. Each quote holds, has
changed, is gone, or is on a page that could not be reached.

If a page has changed but still has all its quotes, your finding and citations
move to the new copy. Local files are read again only under --allow-dir.

It exits 1 if a quote has changed or is gone, or if no page that was due could
be read.`,
		Example:  "cite refresh\ncite refresh --force --format markdown",
		Settings: settings.Select | settings.Fetch,
		TopFlags: []string{"force", "refresh-days", "allow-dir", "all", "strict", "output", "format"},
		Flags:    pipeline.DocumentFlags(),
		Formats:  command.Documents,
		Strict:   "also fail if a page is unreachable, or cited evidence has no quote",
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
	if err := (invocation.Invocation{Dir: call.Flags.String("C")}).Export(); err != nil {
		return err
	}
	return pipeline.Run(ctx, call, "refresh")
}
