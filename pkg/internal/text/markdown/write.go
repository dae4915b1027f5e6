package markdown

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Cell returns text as a table's cell can hold it: on one line, and trimmed.
func Cell(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", " ")))
}

// TableRow returns a row and its newline. The cells are Markdown already, with
// any bar escaped.
func TableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// TableSeparator returns the line under the header of a table, and its newline.
func TableSeparator(columns int) string { return strings.Repeat("|---", columns) + "|\n" }

// TableHeader returns the two lines that start a table.
func TableHeader(columns ...string) string {
	return TableRow(columns...) + TableSeparator(len(columns))
}

// CodeSpan returns one line as a code span, or "" if it is blank.
func CodeSpan(line string) string {
	if line = strings.TrimSpace(line); line == "" {
		return ""
	}
	fence := fenceFor(line, 1)
	if len(fence) > 1 {
		line = " " + line + " "
	}
	return fence + line + fence
}

// CodeBlock returns code in a fence that it cannot close, with no final newline.
func CodeBlock(language, code string) string {
	fence := fenceFor(code, 3)
	return fence + language + "\n" + code + "\n" + fence
}

// fenceFor returns at least so many backticks, and more than any run of them in code.
func fenceFor(code string, least int) string {
	run := 0
	for i := range len(code) {
		if run++; code[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Destination returns a URL or a path as it may stand between a link's round brackets.
func Destination(url string) string { return percentEncode(url, "()<>[]\\|`\"") }

// AutolinkTarget returns a URL as it may stand between angle brackets.
func AutolinkTarget(url string) string { return percentEncode(url, "<>[]`|") }

// percentEncode encodes spaces, control characters and the given marks.
func percentEncode(url, marks string) string {
	var out strings.Builder
	for _, c := range []byte(url) {
		if c <= ' ' || c == 0x7f || isOneOf(c, marks) {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// DocumentLink returns a link to a web page, escaped as by [EscapeDocument]. An
// address that is not on the web is shown as text.
func DocumentLink(title, url string) string {
	normal, err := urls.Normal(url)
	if err != nil {
		return EscapeDocument(url)
	}
	if title == "" {
		title = url
	}
	return "[" + EscapeDocument(title) + "](" + strings.NewReplacer("(", "%28", ")", "%29", "|", "%7C", `\`, "%5C").Replace(normal) + ")"
}
