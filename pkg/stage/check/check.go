// Package check is the stage that gives the verdict on a corpus.
package check

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/settings"
	"github.com/citekit/citekit/pkg/internal/verdict"
	"github.com/citekit/citekit/pkg/stream"
)

// Main runs cite-check.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-check",
		Summary: "say whether the project's citations hold",
		Description: `It writes a diagnostic for each thing that it finds, and last a verdict. The
exit is 0 for a pass and 1 for a fail. It works offline and changes nothing.

When standard input is a pipe or a file, it first passes all of that on, so
that it can end a pipeline.`,
		Example:  `cite-check -n --jq 'select(.severity == "fail") | "\(.file):\(.line): \(.message)"'`,
		Settings: settings.Check,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "no-stdin", Aliases: []string{"n"}, Usage: "do not read standard input", HideDefault: true},
			&cli.StringSliceFlag{Name: "only", Usage: "`CHECK`: run only this check"},
			&cli.BoolFlag{
				Name: "collection", HideDefault: true,
				Usage: "judge a collection run: fail only if provenance does, or if every page failed",
			},
		},
		Strict: "count warnings as failures",
		Run:    run,
	})
}

func run(ctx context.Context, call *command.Call) error {
	options, err := optionsOf(call)
	if err != nil {
		return err
	}
	if !call.Flags.Bool("no-stdin") && command.StdinIsData() {
		if err := drain(ctx, call, &options.Run); err != nil {
			return err
		}
	}
	root, err := project.Require()
	if err != nil {
		return err
	}
	snapshot, err := corpus.Open(root)
	if err != nil {
		return err
	}
	report, err := verdict.Judge(snapshot, options)
	if err != nil {
		return err
	}
	return write(call, report)
}

func optionsOf(call *command.Call) (verdict.Options, error) {
	options := verdict.Options{
		Only:   strings.Fields(strings.ToLower(strings.ReplaceAll(strings.Join(call.Flags.StringSlice("only"), " "), ",", " "))),
		Strict: call.Flags.Bool("strict"),
		Now:    time.Now(),
		Run:    verdict.Run{Collection: call.Flags.Bool("collection")},
	}
	if options.Run.Collection && !slices.Contains(options.Only, "provenance") {
		options.Only = append(options.Only, "provenance")
	}
	_, err := verdict.Select(options.Only)
	return options, err
}

func drain(ctx context.Context, call *command.Call, run *verdict.Run) error {
	err := call.Each(ctx, func(line stream.Line) error {
		run.Observe(line)
		return call.PassRecord(line)
	})
	if call.Broken() {
		run.Stopped(call.Stage)
	}
	return err
}

func write(call *command.Call, report verdict.Report) error {
	for _, diagnostic := range report.Diagnostics {
		if err := call.Out.Write(diagnostic); err != nil {
			return err
		}
	}
	if err := call.Out.Write(report.Verdict); err != nil || report.Verdict.Pass {
		return err
	}
	return command.ErrNo
}
