package textfile

import (
	"iter"
	"strings"
)

// ConflictLine returns the first line that is one of git's conflict markers,
// or 0. Those in a code fence are taken for an example.
func ConflictLine(lines iter.Seq[string]) int {
	number, fence, above := 0, "", ""
	for line := range lines {
		number++
		line = strings.TrimPrefix(line, "\uFEFF")
		switch bare := strings.TrimSpace(line); {
		case fence != "":
			if strings.HasPrefix(bare, fence) {
				fence = ""
			}
		case strings.HasPrefix(bare, "```"), strings.HasPrefix(bare, "~~~"):
			fence = bare[:3]
		case strings.HasPrefix(line, "<<<<<<< "), strings.HasPrefix(line, ">>>>>>> "),
			bare == "=======" && strings.HasPrefix(above, "|"): // under other text it makes a heading
			return number
		}
		above = line
	}
	return 0
}
