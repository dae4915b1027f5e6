package review

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

// Print writes the problems, the verdict and what to do next, for a terminal.
func (r *Review) Print(out *view.Printer) error {
	items, hinted := r.listed(), map[string]bool{}
	for _, it := range items {
		if hinted[it.Remedy] {
			it.Remedy = ""
		}
		hinted[it.Remedy] = true
		out.Item(it)
	}
	label := r.Status().label()
	for _, line := range r.Summary() {
		out.Labelled(label, view.Plain.Of("%s", line))
		label = view.Label(view.Plain, "")
	}
	if !r.All && len(items) < len(r.Items()) && r.Has(stream.TypeSupport) {
		out.Labelled(label, view.Faint.Of("--all shows every claim with its passage"))
	}
	printSteps(out, r.Next())
	return out.Err()
}

func (s Status) label() view.Span {
	switch s {
	case Pass:
		return view.Label(view.Green, string(s))
	case Fail:
		return view.Label(view.Red, string(s))
	default:
		return view.Label(view.Yellow, "partial")
	}
}

func printSteps(out *view.Printer, steps []Step) {
	label, blank := view.Label(view.Cyan, "next"), view.Label(view.Plain, "")
	for _, step := range steps {
		if step.Command == "" {
			out.Labelled(label, view.Plain.Of("%s", step.Advice))
		} else {
			out.Labelled(label, view.Plain.Of("%s:", step.Advice))
			out.Line(blank, view.Cyan.Of("  %s", step.Command))
		}
		label = blank
	}
}

// plainText says all of an item but its place, for a tool that shows the place itself.
func plainText(it view.Item) string {
	lines := []string{oneLine(strings.TrimSuffix(it.Name()+": "+it.Why(), ": "))}
	for _, detail := range it.Details() {
		lines = append(lines, detail.Label+": "+oneLine(detail.Text.Between(view.OpenMark, view.CloseMark)))
	}
	if it.Remedy != "" {
		lines = append(lines, "hint: "+oneLine(it.Remedy))
	}
	return strings.Join(lines, "\n")
}

func oneLine(text string) string { return strings.Join(strings.Fields(view.Clean(text)), " ") }
