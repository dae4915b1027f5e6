package report

import "strings"

// The Markdown parser takes quadratic time in each of these, so they are bounded.
const (
	deepestNesting = 100  // bytes of quotation and list markers that open a line
	mostDelimiters = 3000 // of emphasis and links, in one paragraph
	widestRow      = 300  // cells
)

var (
	nesting   = pattern(`^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]))+`)
	itemOrRow = pattern(`^[ \t]*(?:$|[-*+] +\S|\d{1,9}[.)] +\S|\|)`)
)

// tangledLine returns the first line whose markup is beyond those bounds, or 0.
func tangledLine(source string) int {
	number, delimiters := 0, 0
	for line := range strings.Lines(source) {
		if number++; itemOrRow().MatchString(strings.TrimRight(line, "\r\n")) {
			delimiters = 0
		}
		delimiters += strings.Count(line, "*") + strings.Count(line, "_") + strings.Count(line, "](")
		if delimiters > mostDelimiters || len(nesting().FindString(line)) > deepestNesting || strings.Count(line, "|") > widestRow {
			return number
		}
	}
	return 0
}
