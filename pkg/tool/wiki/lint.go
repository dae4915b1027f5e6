package wiki

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/publish/wiki"
)

func lintCommand() command.Spec {
	var rules strings.Builder
	for _, rule := range wiki.Rules {
		fmt.Fprintf(&rules, "\n%-21s %s  %s", rule.Name, rule.Severity, rule.Doc)
	}
	return command.Spec{
		Name:        "lint",
		Summary:     "say what in the wiki is broken or out of date",
		Description: "The exit is 1 when a rule fails. The rules:\n" + rules.String(),
		Example:     "cite wiki lint --fix\ncite wiki lint --format github",
		Flags:       []cli.Flag{&cli.BoolFlag{Name: "fix", Usage: "mend broken links and missing front matter, and no other byte", HideDefault: true}},
		Formats:     command.Documents,
		Strict:      "count warnings as failures",
		Run: func(ctx context.Context, call *command.Call) error {
			if slices.Contains(command.Records, call.Out.Format) {
				return asSavedRun("lint", lint)(ctx, call)
			}
			return pipeline.Run(ctx, call, "wiki-lint", fmt.Sprint("--fix=", call.Flags.Bool("fix")))
		},
	}
}

func lint(s *session) error {
	report, err := s.wiki.Lint(s.Flags.Bool("fix"), s.Flags.Bool("strict"))
	if _, unsaid := s.writeResult(report.Result); err != nil {
		return err
	} else if unsaid != nil {
		return unsaid
	}
	for _, d := range report.Diagnostics {
		if err := s.Out.Write(d); err != nil {
			return err
		}
	}
	s.failed = s.failed || !report.Verdict.Pass
	return s.Out.Write(report.Verdict)
}
