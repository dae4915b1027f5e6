package documents

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// Measures returns the measures of the research as a table.
func Measures(r *status.Research) string {
	return titleLine("Measures", r) + measureTable(r) + checksSection(r)
}

func measureTable(r *status.Research) string {
	var rows strings.Builder
	for _, m := range status.Measures(r) {
		rows.WriteString(markdown.TableRow(m.Label, m.Result(), markdown.EscapeDocument(m.Shortfall())))
	}
	return markdown.TableHeader("Measure", "Result", "Lacking") + rows.String()
}
