package documents

import (
	"cmp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/status"
)

// Measures returns the measures of the research as a table.
func Measures(r *status.Research) string {
	return titled("Measures", r) + measureTable(r) + checksSection(r)
}

func measureTable(r *status.Research) string {
	var rows strings.Builder
	for _, m := range status.Measures(r) {
		rows.WriteString(tableRow(m.Label, m.Result(), text(m.Shortfall())))
	}
	return tableHeader("Measure", "Result", "Lacking") + rows.String()
}

func titled(kind string, r *status.Research) string {
	return "# " + kind + ": " + text(cmp.Or(r.Facts.Topic, "untitled")) + "\n\n"
}

func checksSection(r *status.Research) string {
	found := r.Objections()
	if len(found) == 0 {
		return "\n## Checks\n\n" + objections(nil)
	}
	return "\n## Checks\n\n" + verdictSentence(r) + "\n\n" + objections(found)
}

func verdictSentence(r *status.Research) string {
	if r.Verdict.Pass {
		return "The project's checks pass."
	}
	return "**The project's checks fail.**"
}
