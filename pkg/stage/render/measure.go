package render

import (
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
)

func writeMeasures(h *exporter) error {
	switch format, err := h.format(command.Text, command.Markdown, command.JSONL); {
	case err != nil:
		return err
	case format == command.Markdown:
		return h.print([]byte(documents.Measures(h.Research)))
	}
	for _, m := range status.Measures(h.Research) {
		if h.call.Out.Format == command.Text {
			printMeasure(h.call.Out.Text, m)
		} else if err := h.call.Out.Write(m); err != nil {
			return err
		}
	}
	return h.writeVerdict()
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
