// Package decompose is "cite decompose", which drafts the map of a topic.
package decompose

import (
	"context"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/checklist"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "decompose",
		Summary: "draft the map: the sides of the topic, and pages to read",
		Args:    "[TOPIC]",
		Description: `It adds to research/MAP.md the nine dimensions and each recipe's rows, with no
status. It then searches for the topic, the project's unless you give one, and
lists the pages by likely owner, with the headings of the best 4 (--budget).

It only adds to the file, so it is safe to run again, and it stores no capture.

Recipes: ` + strings.Join(checklist.Names(), ", ") + ".",
		Example:  "cite decompose --recipe api-integration\ncite decompose --no-search --recipe team/checklist.md",
		Settings: settings.Search | settings.Select | settings.Ranking | settings.Fetch,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "recipe", Usage: "`NAME|FILE`: add the rows of this checklist", TakesFile: true},
			&cli.BoolFlag{Name: "no-search", Usage: "draft the rows only", HideDefault: true},
			&cli.BoolFlag{Name: "dry-run", Usage: "show the rows and the most that it could spend, and change nothing", HideDefault: true},
			&cli.BoolFlag{Name: "all", Usage: "list every item, not the first few of each kind", HideDefault: true},
			pipeline.PrintFlag(),
		},
		Run: run,
	}
}

func run(ctx context.Context, call *command.Call) error {
	script := "decompose"
	if call.Flags.Bool("dry-run") {
		script = "decompose-estimate"
	}
	if call.Flags.Bool("print") {
		return pipeline.Print(call, script)
	}
	topic, err := topicToSearch(call)
	if err != nil {
		return err
	}
	if refusal := call.Settings.MayCollect("search"); refusal != nil && topic != "" {
		return refusal.WithRemedy("draft the rows alone: cite decompose --no-search")
	}
	if err := call.Settings.Add("allow-dir", files.ProviderDirs(call.Settings.Providers)...); err != nil {
		return err
	}
	args := []string{topic}
	for _, name := range call.Flags.StringSlice("recipe") {
		args = append(args, "--recipe", name)
	}
	return pipeline.Run(ctx, call, script, args...)
}

// topicToSearch returns "" when there is to be no search.
func topicToSearch(call *command.Call) (string, error) {
	root, err := project.Require()
	if err != nil || call.Flags.Bool("no-search") {
		return "", err
	}
	if typed := strings.TrimSpace(strings.Join(call.Args, " ")); typed != "" {
		return typed, nil
	}
	snapshot, err := corpus.Open(root)
	if err != nil {
		return "", err
	}
	if snapshot.Topic() == "" {
		call.Warnf(`the project has no topic to search for; give one: cite decompose "TOPIC"`)
	}
	return snapshot.Topic(), nil
}
