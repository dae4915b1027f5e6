package render

import (
	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/drafting"
	"github.com/citekit/citekit/pkg/internal/measure"
	"github.com/citekit/citekit/pkg/internal/view"
)

func writeMeasures(h *handover) error {
	switch format, err := h.format(command.Text, command.Markdown, command.JSONL); {
	case err != nil:
		return err
	case format == command.Markdown:
		return h.print([]byte(drafting.Measures(h.Research)))
	}
	for _, m := range measure.All(h.Research) {
		if h.call.Out.Format == command.Text {
			printMeasure(h.call.Out.Text, m)
		} else if err := h.call.Out.Write(m); err != nil {
			return err
		}
	}
	return h.writeVerdict()
}

func printMeasure(out *view.Printer, m measure.Measure) {
	style, lacking := view.Green, ""
	if m.Total == 0 {
		style = view.Faint
	} else if m.Count < m.Total {
		style, lacking = view.Yellow, "  lacking: "+m.Shortfall()
	}
	out.Line(view.Plain.Of("%-33s", m.Label), style.Of("%s", m.Result()), view.Faint.Of("%s", lacking))
}
