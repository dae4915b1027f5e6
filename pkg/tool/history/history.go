// Package history is "cite history", which says what a page said, and when.
package history

import (
	"context"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "history",
		Summary: "list a page's captures, and show what it said on a day",
		Args:    "URL|FILE|ID",
		Description: `It lists each capture, confirmation, failed fetch and redaction of the page,
oldest first. Days are in UTC. It works offline and changes nothing.

The exit is 1 when the corpus does not hold what was asked for.`,
		Example: `cite history https://example.com/prices
cite history E-07 --show 2026-03-31
cite history E-07 --diff
cite history --diff E-02 E-07`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "show", Usage: "`DAY|ID`: print the text as it was last seen on or before that day, or as that row has it"},
			&cli.BoolFlag{Name: "diff", Usage: "print what changed between two captures, by default the last two", HideDefault: true},
			&cli.StringFlag{Name: "from", Usage: "`DAY|ID`: the older side of --diff"},
			&cli.StringFlag{Name: "to", Usage: "`DAY|ID`: the newer side of --diff"},
		},
		Run: run,
	}
}

// arguments is the command line. An empty moment is one that was not given.
type arguments struct {
	page           string
	show, from, to captureRef
	diff           bool
}

func parseArguments(call *command.Call) (r arguments, err error) {
	flags := call.Flags
	given := map[string]string{}
	for _, name := range []string{"show", "from", "to"} {
		if flags.IsSet(name) {
			given[name] = flags.String(name)
		}
	}
	r.diff = flags.Bool("diff") || flags.IsSet("from") || flags.IsSet("to")
	switch args := call.Args; {
	case r.diff && flags.IsSet("show"):
		return r, call.Usagef("--show prints one text and --diff compares two, so give one of them")
	case r.diff && len(args) == 2 && len(given) == 0:
		given["from"], given["to"] = args[0], args[1]
	case len(args) != 1:
		return r, call.Usagef("name one page, by its URL, its file or a row such as E-03")
	}
	r.page = strings.TrimSpace(call.Args[0])
	for name, into := range map[string]*captureRef{"show": &r.show, "from": &r.from, "to": &r.to} {
		if text, isGiven := given[name]; isGiven {
			if *into = parseCaptureRef(text); *into == "" {
				return r, call.Usagef("%q is neither a day, such as 2026-03-31, nor a row, such as E-03", text)
			}
		}
	}
	return r, nil
}

func run(_ context.Context, call *command.Call) error {
	r, err := parseArguments(call)
	if err != nil {
		return err
	}
	root, err := project.Require()
	if err != nil {
		return err
	}
	snapshot, err := corpus.Open(root)
	if err != nil {
		return err
	}
	records, err := answer(snapshot, root, r)
	if err != nil {
		return call.Fail(stream.Line{}, failure.Record(call.Stage, err))
	}
	for _, record := range records {
		if call.Out.Format == command.Text {
			record.print(call.Out.Text)
		} else if err := call.Out.Write(record); err != nil {
			return err
		}
	}
	return call.Out.Text.Err()
}

func answer(snapshot *corpus.Snapshot, root string, r arguments) ([]record, error) {
	p, err := findPage(snapshot, root, r.page)
	switch {
	case err != nil:
		return nil, err
	case r.diff:
		changes, err := p.compare(r.from, r.to)
		return []record{changes}, err
	case r.show != "":
		shown, err := p.show(r.show)
		return []record{shown}, err
	}
	return p.events(), nil
}
