// Package prior is "cite prior", which registers a prediction.
package prior

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "prior",
		Summary: "register what you expect to find, before the first capture",
		Args:    "TEXT|-",
		Description: `It writes research/PRIOR.md and enters its hash in the ledger, so that readers can
see later whether the research changed your mind. It needs 80 characters or
more, and is refused, with exit 1, once there is a capture or an earlier prior.`,
		Example: `cite prior "I expect that advisory locks end with their transaction, so that a job which rolls back frees its lock."`,
		Run:     run,
	}
}

type priorRecord struct {
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
	Seq    int    `json:"seq"`
}

func (priorRecord) RecordType() stream.Type { return "prior" }

func run(_ context.Context, call *command.Call) error {
	text, err := textOf(call)
	if err != nil {
		return err
	}
	root, err := project.Require()
	if err != nil {
		return err
	}
	writer, err := corpus.OpenWriter(root)
	if err != nil {
		return err
	}
	var entry *ledger.Entry
	var refusal *failure.Error
	err = writer.Update(func(batch *corpus.Batch) (err error) {
		entry, refusal, err = batch.StorePrior(text, time.Now())
		return err
	})
	switch err := errors.Join(err, writer.Close()); {
	case err != nil:
		return err
	case refusal != nil:
		return call.Fail(stream.Line{}, failure.Record(call.Stage, refusal))
	case call.Out.Format != command.Text:
		return call.Out.Write(priorRecord{entry.Raw, entry.BodySHA256, entry.Seq})
	}
	call.Out.Text.Line(terminal.Label(terminal.Green, "prior"), terminal.Plain.Of("registered in %s, as entry %d of the ledger", entry.Raw, entry.Seq))
	return nil
}

func textOf(call *command.Call) (string, error) {
	text := strings.Join(call.Args, " ")
	if strings.TrimSpace(text) == "" {
		return "", call.Usagef("say what you expect to find")
	}
	if text != "-" {
		return text, nil
	}
	data, err := textfile.ReadAll(os.Stdin, "standard input")
	text, problem := textfile.Decode(data)
	if problem != nil {
		return "", failure.New(failure.BadInput, "%s", problem.In("standard input"))
	}
	return text, err
}
