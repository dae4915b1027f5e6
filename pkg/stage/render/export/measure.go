package export

import (
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
)

func writeMeasures(e *exporter) error {
	switch format, err := e.format(command.Text, command.Markdown, command.JSONL); {
	case err != nil:
		return err
	case format == command.Markdown:
		return e.print([]byte(documents.Measures(e.Research)))
	}
	for _, m := range status.Measures(e.Research) {
		if e.call.Out.Format == command.Text {
			printMeasure(e.call.Out.Text, m)
		} else if err := e.call.Out.Write(m); err != nil {
			return err
		}
	}
	return e.writeVerdict()
}

func printMeasure(out *terminal.Printer, m status.Measure) {
	style, lacking := terminal.Green, ""
	if m.Total == 0 {
		style = terminal.Faint
	} else if m.Count < m.Total {
		style, lacking = terminal.Yellow, "  lacking: "+m.Shortfall()
	}
	out.Line(terminal.Plain.Of("%-33s", m.Label), style.Of("%s", m.Result()), terminal.Faint.Of("%s", lacking))
}
