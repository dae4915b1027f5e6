package drafting

import (
	"cmp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/measure"
	"github.com/citekit/citekit/pkg/internal/standing"
)

// Measures returns the measures of the research as a table.
func Measures(r *standing.Research) string {
	return titled("Measures", r) + measureTable(r) + checksSection(r)
}

func measureTable(r *standing.Research) string {
	var rows strings.Builder
	for _, m := range measure.All(r) {
		rows.WriteString(tableRow(m.Label, m.Result(), text(m.Shortfall())))
	}
	return tableHeader("Measure", "Result", "Lacking") + rows.String()
}

func titled(kind string, r *standing.Research) string {
	return "# " + kind + ": " + text(cmp.Or(r.Facts.Topic, "untitled")) + "\n\n"
}

func checksSection(r *standing.Research) string {
	found := r.Objections()
	if len(found) == 0 {
		return "\n## Checks\n\n" + objections(nil)
	}
	return "\n## Checks\n\n" + verdictSentence(r) + "\n\n" + objections(found)
}

func verdictSentence(r *standing.Research) string {
	if r.Verdict.Pass {
		return "The project's checks pass."
	}
	return "**The project's checks fail.**"
}
