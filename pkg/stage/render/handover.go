package render

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// exporter is the making of one document of the project.
type exporter struct {
	*status.Research
	call *command.Call
	root string
}

// format returns the one of a document's formats that was asked for, by a flag
// or by the name of -o, or else the first.
func (h *exporter) format(formats ...command.Format) (command.Format, error) {
	asked := h.call.Out.Format
	if asked == command.Text && !h.call.Flags.IsSet("format") {
		return formats[0], nil
	}
	if slices.Contains(formats, asked) {
		return asked, nil
	}
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = string(format)
	}
	return "", failure.New(failure.Usage, "%s cannot be written as %s", h.call.Args[0], asked).
		WithRemedy("its formats are %s", strings.Join(names, ", "))
}

// deliver prints a document, or under --write puts it at its path in the project.
func (h *exporter) deliver(path string, data []byte) error {
	if h.call.Flags.Bool("write") {
		return h.save(corpus.File{Path: path, Data: data})
	}
	return h.print(data)
}

func (h *exporter) print(data []byte) error {
	if h.call.Out.IsTerminal() {
		data = []byte(plain.Clean(string(data)))
	}
	_, err := h.call.Out.Buffer.Write(data)
	return err
}

// save writes files of the project, each whole or not at all, and names them.
func (h *exporter) save(files ...corpus.File) error {
	if err := corpus.WriteFiles(h.root, files...); err != nil {
		return err
	}
	h.printWritten(files)
	return h.call.Out.Text.Err()
}

func (h *exporter) printWritten(files []corpus.File) {
	for _, file := range files {
		h.call.Out.Text.Line(terminal.Label(terminal.Green, "wrote"), terminal.Plain.Of("%s", file.Path))
	}
}

// writeVerdict ends a document of text or records with its own objections, and
// then the verdict's.
func (h *exporter) writeVerdict(own ...stream.Diagnostic) error {
	objections := slices.Concat(own, h.Objections())
	if h.call.Out.Format != command.JSONL {
		return h.printVerdict(objections)
	}
	for _, d := range objections {
		if err := h.call.Out.Write(d); err != nil {
			return err
		}
	}
	return h.call.Out.Write(h.Verdict)
}

func (h *exporter) printVerdict(objections []stream.Diagnostic) error {
	s := &summary{out: h.call.Out.Text, all: h.call.Flags.Bool("all")}
	for _, d := range objections {
		s.diagnostics.add(d.Check+"/"+d.Rule, d, s.limit(maxSkipsListed))
	}
	s.out.Line()
	for _, g := range s.diagnostics {
		printGroup(s, g, func(d *stream.Diagnostic) *string { return &d.Remedy }, s.out.Diagnostic)
	}
	s.out.Verdict(h.Verdict)
	return s.out.Err()
}
