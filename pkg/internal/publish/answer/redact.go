package answer

import (
	"regexp"
	"slices"
	"strings"
)

// IsReport reports whether Markdown has the shape of [Report.Markdown].
func IsReport(report string) bool {
	report = strings.ReplaceAll(report, "\r\n", "\n")
	return strings.Contains(report, "\n## Sources\n\n1. [E-") && slices.ContainsFunc(
		[]string{"\n## Not covered\n", "\n## How this was checked\n", "\n\n" + captionPrefix},
		func(part string) bool { return strings.Contains(report, part) })
}

// WithoutSource returns a report with mark in place of all that it has from one
// evidence row: the paragraphs that cite it, their captions, and its title.
func WithoutSource(report, id, mark string) string {
	cites := "[" + id + "]"
	listed := regexp.MustCompile(`(?m)^(\d+\. ` + regexp.QuoteMeta(cites) + `) [^\r\n]*`)
	blank := "\n\n"
	if strings.Contains(report, "\r\n\r\n") {
		blank = "\r\n\r\n"
	}
	var kept []string
	struck := false
	for block := range strings.SplitSeq(report, blank) {
		follows := struck && strings.HasPrefix(block, captionPrefix)
		switch struck = strings.Contains(block, cites) && !listed.MatchString(block); {
		case struck:
			kept = append(kept, "> "+mark)
		case !follows:
			kept = append(kept, listed.ReplaceAllString(block, "$1 "+mark))
		}
	}
	return strings.Join(kept, blank)
}
