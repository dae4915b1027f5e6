package render

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/stage/render/export"
)

// runToFile is run, for a document that replaces the file of -o only when it is whole.
func runToFile(ctx context.Context, call *command.Call) error {
	name := call.Flags.String("o")
	if name == "" || name == "-" {
		return run(ctx, call)
	}
	if !call.Flags.IsSet("format") && !call.Flags.IsSet("jq") {
		call.Out.Format = formatOfFile(name)
	}
	draft, err := command.BeginOutputFile(name)
	if err != nil {
		return err
	}
	defer draft.Discard()

	var answer error // a document that ends in "no" is still whole
	err = call.Out.Redirect(draft.File, func() error {
		if answer = run(ctx, call); errors.Is(answer, command.ErrNo) && !errors.Is(answer, export.ErrRefused) {
			return nil
		}
		return answer
	})
	if err != nil || call.Broken() || ctx.Err() != nil {
		call.Warnf("%s was not written", name)
		return err
	}
	return cmp.Or(draft.Commit(), answer)
}

func formatOfFile(name string) command.Format {
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".html", ".csv", ".sarif", ".jsonl":
		return command.Format(extension[1:])
	case ".md":
		return command.Markdown
	}
	return command.Text
}
