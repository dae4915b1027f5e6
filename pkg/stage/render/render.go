// Package render is the stage that writes documents. Package filter makes them
// from a stream, and package export from the project; this one picks between the
// two, and handles -o.
package render

import (
	"context"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/stage/render/export"
	"github.com/citekit/citekit/pkg/stage/render/filter"
)

// Main runs cite-render.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-render",
		Summary: "turn a stream into a document",
		Args:    "[DOCUMENT]",
		Description: `As text it says which pages were saved, skipped or failed, why, and what to do
next. As csv it gives one row for each page that was asked for, with its meta.

Of an audit or a refresh it shows the claims or quotes that need a look: as text,
as an html page, as markdown for a pull request, as csv, as sarif or as github
annotations. These formats take the diagnostics of cite-check too. As bibtex or
csl-json it writes an audit's references, with their corrections.

Documents of the project:
  brief        BRIEF.md: what was verified, with the decision for you to write
  dossier      one HTML page: unknowns, findings, and each quote in its capture
  snapshot     the research as it stands; --write keeps numbered versions
  timeline     every fetch in the ledger, by day
  measure      scores for the evidence: links, quotes, captures, sources
  bibliography the pages, as csl-json or bibtex
  stats        what the saved runs fetched and searched, and how long they took
  warc         the originals and their captures, for web archive tools

Documents of a stream:
  report       the report that cite-draft wrote; in other formats, its audit
  estimate     the most that the stream's queries and targets could spend
  candidates   notes that list the stream's pages in the map, for cite-record`,
		Example:  "cite-plan --csv links.csv | cite-select | cite-fetch | cite-record | cite-render --format csv",
		Settings: settings.Render,
		TopFlags: []string{"format", "o", "write", "all", "jq"},
		Flags: append(export.Flags(),
			&cli.BoolFlag{Name: "all", Usage: "list every item, not the first few of each kind", HideDefault: true},
			&cli.BoolFlag{Name: "no-bodies", Usage: "in jsonl, leave out the text and the original of pages and reports", HideDefault: true},
			&cli.StringFlag{Name: "o", Usage: "write to `FILE`, whole or not at all; its extension sets the default format", TakesFile: true},
		),
		Formats: []command.Format{
			command.Text, command.JSONL, command.Markdown, command.HTML, command.CSV, command.SARIF, command.GitHub,
			command.CSLJSON, command.BibTeX,
		},
		Run: runToFile,
	})
}

// run hands the call to export if it names a document of the project, and otherwise to filter.
func run(ctx context.Context, call *command.Call) error {
	if err := refuseStrayFlags(call); err != nil {
		return err
	}
	switch name := strings.Join(call.Args, " "); {
	case slices.Contains(export.Names(), name):
		return export.Run(ctx, call, name)
	case call.Flags.Bool("write"):
		return call.Usagef("--write goes with a document of the project; for a stream, use -o FILE")
	case len(call.Args) > 1:
		return call.Usagef("name one document")
	case len(call.Args) == 1 && !slices.Contains(filter.Names(), name):
		return failure.New(failure.Usage, "there is no document %q; a stream is read from standard input", name).
			WithRemedy("%s", suggest.Hint(name, slices.Concat(export.Names(), filter.Names())))
	}
	return filter.Run(ctx, call)
}

// refuseStrayFlags keeps a flag from being ignored by a document that has no use for it.
func refuseStrayFlags(call *command.Call) error {
	name := strings.Join(call.Args, " ")
	switch {
	case call.Flags.IsSet("subtopic") && name != "snapshot":
		return call.Usagef("--subtopic goes with snapshot")
	case call.Flags.IsSet("force") && name != "brief":
		return call.Usagef("--force goes with brief")
	case call.Flags.IsSet("include-private") && !export.HoldsPages(name):
		return call.Usagef("--include-private goes with dossier and warc")
	case call.Flags.IsSet("since") && name != "stats":
		return call.Usagef("--since goes with stats")
	case (call.Out.Format == command.CSLJSON || call.Out.Format == command.BibTeX) && name != "bibliography" && name != "":
		return call.Usagef("--format %s goes with bibliography, or with an audit's stream", call.Out.Format)
	case call.Flags.Bool("write") && slices.Contains([]string{"measure", "bibliography", "stats", "warc"}, name):
		return call.Usagef("%s has no place under research/; use -o FILE", name)
	}
	return nil
}
