// Package find is "cite find", which searches the corpus.
package find

import (
	"context"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "find",
		Summary: "search the collected pages, and print quotes ready to paste",
		Args:    "WORDS...",
		Description: `Each passage comes with its page's id, such as E-03, and its best sentence as a
[quote: ...] marker that cite check accepts. It works offline and matches words;
with --embed-model it also matches by meaning.`,
		Example: `cite find "advisory lock rollback"
cite find "rate limit" --limit 1 --jq '.quote // empty'`,
		Settings: settings.Embedding | settings.Model,
		TopFlags: []string{"limit", "embed-model", "format", "jq"},
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "limit", Usage: "`N`: show at most this many passages", DefaultText: "8"},
			pipeline.PrintFlag(),
		},
		Run: run,
	}
}

func run(ctx context.Context, call *command.Call) error {
	if call.Flags.Bool("print") {
		return pipeline.Print(call, "find")
	}
	if strings.TrimSpace(strings.Join(call.Args, "")) == "" {
		return call.Usagef("give the words to find")
	}
	if call.Flags.IsSet("limit") {
		limit, err := call.Settings.Lookup("limit")
		if err == nil {
			err = limit.Set(call.Flags.String("limit"), settings.FromFlag, "--limit")
		}
		if err != nil {
			return err
		}
	}
	return pipeline.Run(ctx, call, "find", call.Args...)
}
