// Package render is the stage that turns a stream into a document.
package render

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/stream"
)

// Main runs cite-render.
func Main() {
	command.Main(command.Spec{
		Name:    "cite-render",
		Summary: "turn a stream into a document",
		Args:    "[DOCUMENT]",
		Description: `As text it says what landed, what was skipped or failed and why, and what to do
next. As csv it gives one row for each page that was asked for, with its meta.

Of an audit or a refresh it shows the claims or quotes that need a look: as text,
as an html page, as markdown for a pull request, as csv, as sarif or as github
annotations. These formats take the diagnostics of cite-check too.

Documents of the project:
  brief        BRIEF.md: what was verified, with the decision for you to write
  dossier      one HTML page: unknowns, findings, and each quote in its capture
  snapshot     the research as it stands; --write keeps numbered versions
  timeline     every fetch in the ledger, by day
  measure      how many links, quotes, captures and closures hold
  bibliography the pages, as csl-json or bibtex
  stats        what the saved runs fetched and searched, and how long they took
  warc         the originals and their captures, for web archive tools

Documents of a stream:
  report       the report that cite-draft wrote; in other formats, its audit
  estimate     the most that the stream's queries and targets could spend
  candidates   notes that list the stream's pages in the map, for cite-record`,
		Example:  "cite-plan --csv links.csv | cite-select | cite-fetch | cite-record | cite-render --format csv",
		Settings: settings.Render,
		Flags: append(researchFlags(),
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

// A document takes in a stream, and finishes when that ends.
type document interface {
	take(stream.Line) error
	finish() error
}

func run(ctx context.Context, call *command.Call) error {
	if err := refuseStrayFlags(call); err != nil {
		return err
	}
	if document := researchDocuments()[strings.Join(call.Args, " ")]; document != nil {
		return Run(ctx, call, document)
	} else if call.Flags.Bool("write") {
		return call.Usagef("--write goes with a document of the project; for a stream, use -o FILE")
	}
	d, err := choose(call)
	if err != nil {
		return err
	}
	// The last stage of a saved run keeps its stream. Candidates is not the last,
	// but no page gets past it.
	_, passesOn := d.(*candidates)
	err = call.EachOf(ctx, os.Stdin, func(line stream.Line) error {
		if line.Plain != "" {
			return call.PassRecord(line)
		}
		if !passesOn || line.Type == stream.TypePage {
			call.Journal.Copy(line)
		}
		return d.take(line)
	})
	if err != nil {
		return err
	}
	return d.finish()
}

func choose(call *command.Call) (document, error) {
	documents := []string{"estimate", "candidates", "report"}
	switch format := call.Out.Format; {
	case len(call.Args) > 1:
		return nil, call.Usagef("name one document")
	case len(call.Args) == 1 && !slices.Contains(documents, call.Args[0]):
		return nil, failure.New(failure.Usage, "there is no document %q; a stream is read from standard input", call.Args[0]).
			WithRemedy("%s", suggest.Hint(call.Args[0], append(slices.Sorted(maps.Keys(researchDocuments())), documents...)))
	case slices.Contains(call.Args, "report"):
		if format == command.Markdown || format == command.Text && !call.Flags.IsSet("format") {
			return &reportDocument{call: call}, nil
		}
		call.Args = nil // in any other format, a report is shown by its audit
		return choose(call)
	case format == command.CSV:
		return findingsOrPagesCSV{newFindingsDocument(call), &pageCSV{out: call.Out.Buffer}}, nil
	case len(call.Args) == 1 && !slices.Contains(command.Records, format):
		return nil, call.Usagef("%s cannot be written as %s", call.Args[0], format)
	case slices.Contains(call.Args, "candidates"):
		return &candidates{call: call}, nil
	case len(call.Args) == 1:
		return newEstimate(call), nil
	case format == command.JSONL && call.Flags.Bool("no-bodies"):
		return bodyStripper{passThrough{call.Out}}, nil
	case format == command.JSONL:
		return passThrough{call.Out}, nil
	case format == command.Text:
		return &findingsOrSummary{findingsDocument: newFindingsDocument(call), run: newSummary(call)}, nil
	}
	return newFindingsDocument(call), nil
}

type passThrough struct{ out *command.Output }

func (p passThrough) take(line stream.Line) error { return p.out.Pass(line) }
func (passThrough) finish() error                 { return nil }

// decodeLeniently decodes what it can. A failure keeps the fields of the bad record
// that it replaces, and must still be shown.
func decodeLeniently[R any](line stream.Line) R {
	var record R
	_ = json.Unmarshal(line.Raw, &record) // it fills every field that has the right type
	return record
}
