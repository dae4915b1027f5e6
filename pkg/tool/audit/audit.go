// Package audit is "cite audit", which says which citations of a report hold.
package audit

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/invocation"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/source/usercopy"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "audit",
		Summary: "test each citation in a report against the source it cites",
		Args:    "REPORT...",
		Description: `It reads Markdown, text, HTML, DOCX or PDF, fetches each cited source, and looks
in it for what the sentence says. It needs no project or key. In a project it
reuses pages that were saved in the last day, and says so.
With pandoc it also reads LaTeX, reStructuredText, wikitext, Org and others.

A small model judges each claim on this machine. It is downloaded at its first
use; --entailment-model none judges by words alone. A claim is "grounded" if its
source says so, which does not mean that it is true.

Each entry of a reference list is looked up in scholarly indexes, unless you pass
--no-lookup. REPORT may also be a BibTeX, RIS or CSL-JSON file.

It exits 1 if a claim is ungrounded, a citation mark such as [3] has no source,
a link is dead, or a reference is wrong, not found or retracted. --fail-on
changes that list, and cite accept excuses one claim or reference. It also exits
1 if nothing is cited, or nothing could be checked.`,
		Example: `cite audit report.md
cite audit report.docx --format html -o audit.html
cite audit paper.tex --bibliography refs.bib
cite audit refs.bib --format bibtex -o corrected.bib
cite audit report.md --source https://example.com/paper=paper.pdf
cite audit report.md --save evidence && cite -C evidence audit --offline`,
		Settings: settings.Select | settings.Fetch | settings.Claims | settings.Judging | settings.Model,
		TopFlags: []string{"output", "format", "all", "fail-on", "strict", "source", "bibliography", "save", "offline"},
		Flags: append(pipeline.DocumentFlags(),
			&cli.StringFlag{Name: "save", Usage: "`DIR`: save the report, its sources and the result in this project, creating it if needed", TakesFile: true},
			&cli.BoolFlag{Name: "offline", Usage: "use only the project's saved pages; with no REPORT, audit the saved reports", HideDefault: true},
			usercopy.SourceFlag(),
			command.BibliographyFlag(),
		),
		Formats: slices.Concat(command.Documents, []command.Format{command.BibTeX, command.CSLJSON}),
		Strict:  "also fail on weak and unverifiable claims, and unverifiable references",
		Run:     run,
	}
}

func run(ctx context.Context, call *command.Call) error {
	// Admit adds the copies to --allow-dir, which the user did not type.
	if err := exportInvocation(call); err != nil {
		return err
	}
	sources, err := usercopy.Admit(call.Settings, call.Flags.StringSlice("source"))
	if err != nil {
		return err
	}
	script, offline := "audit", call.Flags.Bool("offline")
	switch {
	case offline && (call.Flags.IsSet("save") || call.Settings.Retractions):
		return call.Usagef("--save and --retractions need the network, so they cannot go with --offline")
	case offline:
		script = usercopy.OfflineAudit(sources)
	case call.Flags.IsSet("save"):
		script = "audit-save"
	}
	if call.Flags.Bool("print") {
		return pipeline.Print(call, script)
	}
	// A mistyped name should cost no fetch.
	failOn, err := claims.ParseFailOn(call.Settings.FailOn)
	if err == nil {
		err = failOn.CheckJudge(call.Settings.Judge)
	}
	if err != nil {
		return err
	}
	reports, err := reportsOf(call, offline)
	if err != nil {
		return err
	}
	if call.Flags.IsSet("save") {
		return save(ctx, call, call.Flags.String("save"), reports, sources)
	}
	return pipeline.Run(ctx, call, script, append(sources, reportFlags(call, reports)...)...)
}

// exportInvocation passes on what "cite accept" needs to raise the same alarms.
func exportInvocation(call *command.Call) error {
	stages := settings.Select | settings.Fetch | settings.Claims
	if failOn, _ := claims.ParseFailOn(call.Settings.FailOn); slices.Contains(failOn, claims.Disputed) { // run reports a bad list
		stages |= settings.Judging | settings.Model
	}
	in := invocation.Invocation{Dir: call.Flags.String("C"), Flags: invocation.SettingFlags(call.Settings, stages)}
	in.Flags = append(in.Flags, call.BibliographyArgs()...)
	if call.Flags.Bool("offline") {
		in.Flags = append(in.Flags, "--offline")
	}
	copies, err := usercopy.Parse(call.Flags.StringSlice("source"))
	if err != nil {
		return err
	}
	for _, c := range copies {
		in.Sources = append(in.Sources, invocation.Source{URL: urls.Redact(c.URL), Path: fromHere(c.Path)})
	}
	return in.Export()
}

// fromHere returns an absolute path as one from the working folder, where it can.
func fromHere(path string) string {
	here, _ := os.Getwd() // without it, Rel fails
	if resolved, err := filepath.EvalSymlinks(here); err == nil {
		here = resolved
	}
	if relative, err := filepath.Rel(here, path); err == nil {
		return relative
	}
	return path
}

func reportsOf(call *command.Call, offline bool) (reports []string, err error) {
	if reports = call.Args; offline {
		root, err := project.Require()
		if err != nil {
			return nil, err
		}
		if len(reports) == 0 {
			reports = savedReports(root)
		}
	}
	if len(reports) == 0 {
		return nil, call.Usagef("name a report, or - for standard input")
	}
	return reports, nil
}

func reportFlags(call *command.Call, reports []string) []string {
	flags := call.BibliographyArgs()
	for _, report := range reports {
		flags = append(flags, "--report", report)
	}
	return flags
}
