// Package documents writes the Markdown documents of a project's research. Text
// from a page or a table stays text in them: it cannot become markup, a link, a
// section or a stamp.
package documents

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

var entity = regexp.MustCompile(`^&#?\w+;`)

// text returns anything as one line of Markdown that shows just that.
func text(s string) string {
	var escaped strings.Builder
	line := strings.ReplaceAll(plain.Clean(table.Cell(s)), "&lt;", "<")
	for i, r := range line {
		switch {
		case r == '<':
			escaped.WriteString("&lt;")
			continue
		case strings.ContainsRune("\\`*_[]|!~$", r),
			i == 0 && strings.ContainsRune("#>+-=", r),
			r == '&' && entity.MatchString(line[i:]):
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// link names a page, and links to it if it is on the web.
func link(title, url string) string {
	normal, err := urls.Normal(url)
	if err != nil {
		return text(url)
	}
	if title == "" {
		title = url
	}
	return "[" + text(title) + "](" + strings.NewReplacer("(", "%28", ")", "%29", "|", "%7C", `\`, "%5C").Replace(normal) + ")"
}

// finding returns a Finding with its quote markers as quotations.
func finding(cell string) string { return text(quote.Readable(cell)) }

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func tableHeader(columns ...string) string {
	return tableRow(columns...) + strings.Repeat("|---", len(columns)) + "|\n"
}

// objections lists the verdict's failures and warnings, each rule's first few.
func objections(diagnostics []stream.Diagnostic) string {
	const mostOfARule = 10
	if len(diagnostics) == 0 {
		return "The checks pass, with no warning.\n"
	}
	var list strings.Builder
	total, seen := map[string]int{}, map[string]int{}
	for _, d := range diagnostics {
		total[d.Check+"/"+d.Rule]++
	}
	for _, d := range diagnostics {
		rule := d.Check + "/" + d.Rule
		if seen[rule]++; seen[rule] <= mostOfARule {
			fmt.Fprintf(&list, "- **%s** %s: %s\n", d.Severity, text(rule), text(d.Message))
		} else if seen[rule] == total[rule] {
			fmt.Fprintf(&list, "- **%s** %s: and %d more\n", d.Severity, text(rule), total[rule]-mostOfARule)
		}
	}
	return list.String()
}
