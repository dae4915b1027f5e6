package terminal

import "github.com/citekit/citekit/pkg/stream"

// PrintDiagnostics writes diagnostics for people. Of a rule that has many it shows the
// first few and counts the rest, so that one fault in a thousand rows does not
// hide the others.
func PrintDiagnostics(out *Printer, diagnostics []stream.Diagnostic) {
	const few, many = 3, 10 // the nine dimensions are not many
	for _, group := range byRule(diagnostics) {
		shown := group
		if len(group) > many {
			shown = group[:few]
		}
		for i, d := range shown {
			if i+1 < len(shown) && d.Remedy == shown[i+1].Remedy {
				d.Remedy = ""
			}
			out.Diagnostic(d)
		}
		if d, left := group[0], len(group)-len(shown); left > 0 {
			out.Line(Label(Plain, ""), Bold.Of("and %d more ", left), Plain.Of("%s/%s", d.Check, d.Rule),
				Aside("cite check --all lists them"))
		}
	}
}

// byRule groups diagnostics, in the order that each rule first appears.
func byRule(diagnostics []stream.Diagnostic) [][]stream.Diagnostic {
	var groups [][]stream.Diagnostic
	places := map[[4]string]int{}
	for _, d := range diagnostics {
		key := [4]string{d.Check, d.Rule, string(d.Severity), d.Kind}
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], d)
	}
	return groups
}
