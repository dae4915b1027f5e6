package render

import (
	"context"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/standing"
	"github.com/citekit/citekit/pkg/internal/view"
)

// A researchDocument is made from the project, not from a stream. It writes to
// call.Out, or under --write calls [handover.save].
type researchDocument func(*handover) error

// researchDocuments returns them by name.
func researchDocuments() map[string]researchDocument {
	return map[string]researchDocument{
		"brief":   writeBrief,
		"dossier": writeDossier,
	}
}

func researchFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "write", Usage: "put a document of the project in its place under research/", HideDefault: true},
		&cli.BoolFlag{Name: "force", Usage: "with brief --write, replace what people wrote too, and keep a backup", HideDefault: true},
		&cli.StringFlag{Name: "as-of", Usage: "`DAY`: judge ages as on this day, written YYYY-MM-DD"},
	}
}

// handover is the making of one document of the project.
type handover struct {
	*standing.Research
	call *command.Call
	root string
}

func renderResearch(ctx context.Context, call *command.Call, document researchDocument) error {
	var day time.Time
	root, err := project.Require()
	switch {
	case err != nil:
		return err
	case call.Flags.Bool("write") && call.Flags.IsSet("o"):
		return call.Usagef("give --write or -o, not both")
	case call.Flags.IsSet("as-of"):
		if day, err = time.Parse(time.DateOnly, call.Flags.String("as-of")); err != nil {
			return failure.New(failure.Usage, "--as-of cannot be %q", call.Flags.String("as-of")).WithRemedy("use a day such as 2026-03-31")
		}
	}
	research, err := standing.Open(ctx, root, call.Settings, day)
	if err != nil {
		return err
	}
	return document(&handover{research, call, root})
}

// deliver prints a document, or under --write puts it at its path in the project.
func (h *handover) deliver(path string, data []byte) error {
	if h.call.Flags.Bool("write") {
		return h.save(corpus.File{Path: path, Data: data})
	}
	if h.call.Out.IsTerminal() {
		data = []byte(view.Clean(string(data)))
	}
	_, err := h.call.Out.Buffer.Write(data)
	return err
}

// save writes files of the project, each whole or not at all, and names them.
func (h *handover) save(files ...corpus.File) error {
	if err := corpus.WriteFiles(h.root, files...); err != nil {
		return err
	}
	for _, file := range files {
		h.call.Out.Text.Line(view.Label(view.Green, "wrote"), view.Plain.Of("%s", file.Path))
	}
	return h.call.Out.Text.Err()
}
