// Package documents writes the Markdown documents of a project's research. Text
// from a page or a table stays text in them: it cannot become markup, a link, a
// section or a stamp.
package documents

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/stream"
)

// escapeFinding returns a Finding as Markdown, with its quote markers as quotations.
func escapeFinding(cell string) string { return markdown.EscapeDocument(quote.Readable(cell)) }

// diagnosticList lists the verdict's failures and warnings, each rule's first few.
func diagnosticList(diagnostics []stream.Diagnostic) string {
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
			fmt.Fprintf(&list, "- **%s** %s: %s\n", d.Severity, markdown.EscapeDocument(rule), markdown.EscapeDocument(d.Message))
		} else if seen[rule] == total[rule] {
			fmt.Fprintf(&list, "- **%s** %s: and %d more\n", d.Severity, markdown.EscapeDocument(rule), total[rule]-mostOfARule)
		}
	}
	return list.String()
}

// titleLine returns a document's heading, which names its kind and the topic.
func titleLine(kind string, r *status.Research) string {
	return "# " + kind + ": " + markdown.EscapeDocument(cmp.Or(r.Facts.Topic, "untitled")) + "\n\n"
}

func checksSection(r *status.Research) string {
	found := r.Objections()
	if len(found) == 0 {
		return "\n## Checks\n\n" + diagnosticList(nil)
	}
	return "\n## Checks\n\n" + verdictSentence(r) + "\n\n" + diagnosticList(found)
}

func verdictSentence(r *status.Research) string {
	if r.Verdict.Pass {
		return "The project's checks pass."
	}
	return "**The project's checks fail.**"
}

func section(title, content string) string {
	return "\n## " + title + "\n\n" + cmp.Or(content, "None is recorded.\n")
}

// paragraphs escapes prose line by line, and puts a margin such as "> " before each.
func paragraphs(prose, margin string) string {
	var lines strings.Builder
	for line := range strings.Lines(strings.TrimSpace(prose)) {
		lines.WriteString(strings.TrimSpace(margin+markdown.EscapeDocument(line)) + "\n")
	}
	return lines.String()
}

func withSourceLabel(said, transport string, private bool) string {
	if label := terminal.SourceLabel(transport, private); label != "" {
		return said + ", " + label
	}
	return said
}
