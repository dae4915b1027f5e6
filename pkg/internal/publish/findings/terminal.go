package findings

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// Print writes the problems, the verdict and what to do next, for a terminal.
func (r *Review) Print(out *terminal.Printer) error {
	items, hinted := r.shownItems(), map[string]bool{}
	if r.Notice() != "" {
		out.PrintWordsNotice()
	}
	for _, it := range items {
		if hinted[it.Remedy] {
			it.Remedy = ""
		}
		hinted[it.Remedy] = true
		out.Item(it)
	}
	label := r.Status().label()
	for _, line := range r.Summary() {
		out.Labelled(label, terminal.Plain.Of("%s", line))
		label = terminal.Label(terminal.Plain, "")
	}
	if !r.All && len(items) < len(r.Items()) && r.Has(stream.TypeSupport) {
		out.Labelled(label, terminal.Faint.Of("--all shows every claim with its passage"))
	} else if !r.All && len(items) < len(r.Items()) && r.Has(stream.TypeReference) {
		out.Labelled(label, terminal.Faint.Of("--all shows every reference"))
	}
	printSteps(out, r.Next())
	return out.Err()
}

func (s Status) label() terminal.Span {
	switch s {
	case Pass:
		return terminal.Label(terminal.Green, string(s))
	case Fail:
		return terminal.Label(terminal.Red, string(s))
	case Idle:
		return terminal.Label(terminal.Cyan, string(s))
	default:
		return terminal.Label(terminal.Yellow, "partial")
	}
}

func printSteps(out *terminal.Printer, steps []Step) {
	label, blank := terminal.Label(terminal.Cyan, "next"), terminal.Label(terminal.Plain, "")
	for _, step := range steps {
		if step.Command == "" {
			out.Labelled(label, terminal.Plain.Of("%s", step.Advice))
		} else {
			out.Labelled(label, terminal.Plain.Of("%s:", step.Advice))
			out.Line(blank, terminal.Cyan.Of("  %s", step.Command))
		}
		label = blank
	}
}

// plainText says all of an item but its place, for a tool that shows the place itself.
func plainText(it terminal.Item) string {
	lines := []string{cleanLine(strings.TrimSuffix(it.Name()+": "+it.Why(), ": "))}
	for _, detail := range it.Details() {
		lines = append(lines, detail.Label+": "+cleanLine(detail.Text.Between(terminal.OpenMark, terminal.CloseMark)))
	}
	if it.Judge != "" {
		lines = append(lines, "judge: "+cleanLine(it.Judge))
	}
	if it.Remedy != "" {
		lines = append(lines, "hint: "+cleanLine(it.Remedy))
	}
	return strings.Join(lines, "\n")
}

// cleanLine returns text on one line, safe to print.
func cleanLine(text string) string { return plain.OneLine(plain.Clean(text)) }
