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
	{"finding", "`TEXT`: what the page shows, in your words"},
	{"type", "`P|S|L`: whether the page is a primary source, a secondary one or a lead"},
	{"unknown", "`TEXT`: a question that the research must answer; with no ID, adds one"},
	{"subtopic", "`TEXT`: an aspect of the topic; with no ID, adds one to MAP.md"},
	{"why", "`TEXT`: why the unknown blocks the build, or the subtopic matters"},
	{"status", "`STATUS`: OPEN, CLOSED or KNOWN-UNKNOWN for an unknown; COVERED, DISMISSED or GAP for a subtopic"},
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
		Summary: "write down a finding, a quote or an open question",
		Args:    "[ID]",
		Description: `It changes the row with this ID: a collected page in EVIDENCE.md (E-03), an open
question, or "unknown", in DISCOVERY.md (U-1), or a subtopic in MAP.md (D-3).
It exits 1 and changes nothing if a quote is not in the saved page, a finding
contradicts it, or an unknown would be closed without a quote.

--quote alone adds to a row's quotes. With --finding it replaces them.
--finding alone keeps the quotes that are in the page.`,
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
