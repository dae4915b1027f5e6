package claims

import (
	"fmt"
	"slices"

	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// Uncited is the rule, and the name in --fail-on, for a figure or a quotation that no mark covers.
const Uncited = "uncited"

// uncitedDiagnostics names a report's uncited sentences. As warnings, only the first
// few are named, so that they do not bury the claims that fail.
func (f FailOn) uncitedDiagnostics(report stream.Report) (diagnostics []stream.Diagnostic) {
	const mostWarnings, mostBytes = 10, 200
	d := stream.Diagnostic{Check: "claims", Rule: Uncited, Severity: stream.Warn, File: report.File, Remedy: "cite its source"}
	if slices.Contains(f, Uncited) {
		d.Severity = stream.Fail
	}
	for i, s := range report.Uncited {
		if d.Line = s.Line; i == mostWarnings && d.Severity == stream.Warn {
			d.Kind, d.Remedy = "more", "to list them all, add uncited to --fail-on"
			d.Message = "no citation covers " + plain.Count(len(report.Uncited)-i, "more sentence") + " with a figure or a quotation"
			return append(diagnostics, d)
		}
		whole := urls.RedactText(s.Text)
		text, _ := passage.Clip(whole, mostBytes)
		if text != whole {
			text += "…"
		}
		d.Message = fmt.Sprintf("no citation covers “%s”", text)
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}
