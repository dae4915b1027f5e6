package export

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stage/render/listing"
	"github.com/citekit/citekit/pkg/stream"
)

// An exporter holds the assessed project, and prints or saves one document of it.
type exporter struct {
	*status.Research
	call *command.Call
	root string
}

// format returns the one of a document's formats that was asked for, by a flag
// or by the name of -o, or else the first.
func (e *exporter) format(formats ...command.Format) (command.Format, error) {
	asked := e.call.Out.Format
	if asked == command.Text && !e.call.Flags.IsSet("format") {
		return formats[0], nil
	}
	if slices.Contains(formats, asked) {
		return asked, nil
	}
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = string(format)
	}
	return "", failure.New(failure.Usage, "%s cannot be written as %s", e.call.Args[0], asked).
		WithRemedy("its formats are %s", strings.Join(names, ", "))
}

// deliver prints a document, or under --write puts it at its path in the project.
func (e *exporter) deliver(path string, data []byte) error {
	if e.call.Flags.Bool("write") {
		return e.save(corpus.File{Path: path, Data: data})
	}
	return e.print(data)
}

func (e *exporter) print(data []byte) error {
	if e.call.Out.IsTerminal() {
		data = []byte(plain.Clean(string(data)))
	}
	_, err := e.call.Out.Buffer.Write(data)
	return err
}

// save writes files of the project, each whole or not at all, and names them.
func (e *exporter) save(files ...corpus.File) error {
	if err := corpus.WriteFiles(e.root, files...); err != nil {
		return err
	}
	e.printWritten(files)
	return e.call.Out.Text.Err()
}

func (e *exporter) printWritten(files []corpus.File) {
	for _, file := range files {
		e.call.Out.Text.Line(terminal.Label(terminal.Green, "wrote"), terminal.Plain.Of("%s", file.Path))
	}
}

// writeVerdict ends a document of text or records with its own objections, and
// then the verdict's.
func (e *exporter) writeVerdict(own ...stream.Diagnostic) error {
	objections := slices.Concat(own, e.Objections())
	if e.call.Out.Format != command.JSONL {
		return e.printVerdict(objections)
	}
	for _, d := range objections {
		if err := e.call.Out.Write(d); err != nil {
			return err
		}
	}
	return e.call.Out.Write(e.Verdict)
}

func (e *exporter) printVerdict(objections []stream.Diagnostic) error {
	list := listing.Printer{Out: e.call.Out.Text, All: e.call.Flags.Bool("all")}
	var byRule listing.Groups[stream.Diagnostic]
	for _, d := range objections {
		byRule.Add(d.Check+"/"+d.Rule, d, list.Limit(listing.Few))
	}
	list.Out.Line()
	list.Diagnostics(byRule)
	list.Out.Verdict(e.Verdict)
	return list.Out.Err()
}
