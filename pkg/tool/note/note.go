// Package note is "cite note", which changes the project's tables.
package note

import (
	"context"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/stream"
)

// cellFlags are the flags that each set one cell.
var cellFlags = []struct{ name, usage string }{
	{"finding", "`TEXT`: what an evidence row's page shows"},
	{"type", "`P|S|L`: whether the page is a primary source, a secondary one or a lead"},
	{"unknown", "`TEXT`: a question that must be answered; with no ID, a new one"},
	{"subtopic", "`TEXT`: a side of the topic; with no ID, a new row of the map"},
	{"why", "`TEXT`: why the unknown blocks the build, or the subtopic matters"},
	{"status", "`STATUS`: OPEN, CLOSED or KNOWN-UNKNOWN for an unknown; COVERED, DISMISSED or GAP in the map"},
	{"evidence", "`TEXT`: the E- ids that close an unknown, or how a KNOWN-UNKNOWN will be verified"},
	{"covered-by", "`TEXT`: the U- ids that cover a subtopic, or why it is dismissed"},
}

// Command returns the command.
func Command() command.Spec {
	var flags []cli.Flag
	for _, cell := range cellFlags {
		flags = append(flags, &cli.StringFlag{Name: cell.name, Usage: cell.usage})
	}
	return command.Spec{
		Name:    "note",
		Summary: "record a finding, a quote, an unknown or the intent",
		Args:    "[ID]",
		Description: `It changes one row of EVIDENCE.md (E-03), DISCOVERY.md (U-1) or MAP.md (D-3).
A quote that the capture lacks, or a citation of a row that is not there, is
refused with exit 1, and nothing changes.

--quote alone adds to a row's quotes, and with --finding replaces them.
--finding alone keeps the quotes that hold.`,
		Example: `cite note --intent "A job queue on PostgreSQL."
cite note --unknown "Do advisory locks survive a rollback?" --why "It decides how jobs are retried."
cite note E-03 --finding "Session locks do." --quote "will still be held following the rollback" --type P
cite note U-1 --status CLOSED --evidence "E-03 E-05"
cite note D-3 --status COVERED --covered-by U-1`,
		Flags: append(flags,
			&cli.StringSliceFlag{Name: "quote", Usage: "`TEXT`: the page's own words, bare or as cite find prints them"},
			&cli.StringFlag{Name: "intent", Usage: "`TEXT`: what will be built on this research"},
			pipeline.PrintFlag(),
		),
		Run: run,
	}
}

func run(ctx context.Context, call *command.Call) error {
	if call.Flags.Bool("print") {
		return pipeline.Print(call, "note")
	}
	if len(call.Args) > 1 {
		return call.Usagef("unexpected argument %q; put quotation marks round text with spaces", call.Args[1])
	}
	note := stream.Note{
		ID:     strings.Join(call.Args, ""),
		Cells:  map[string]string{},
		Quotes: call.Flags.StringSlice("quote"),
		Intent: call.Flags.String("intent"),
	}
	for _, cell := range cellFlags {
		if call.Flags.IsSet(cell.name) {
			note.Cells[strings.ReplaceAll(cell.name, "-", "_")] = call.Flags.String(cell.name)
		}
	}
	if len(note.Cells)+len(note.Quotes) == 0 && note.Intent == "" {
		return call.Usagef("say what to note, such as --finding or --unknown")
	}
	line, err := stream.Encode(note)
	if err != nil {
		return err
	}
	return pipeline.Run(ctx, call, "note", string(line.Raw))
}
