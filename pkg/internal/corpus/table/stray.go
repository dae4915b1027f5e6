package table

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// StrayLines returns the numbers of the "|"-led lines that follow the table in
// its section, and are not in a code fence, a comment or another table.
func (t *Table) StrayLines() []int {
	if t.HeaderLine == 0 {
		return nil
	}
	level := 6
	for _, line := range t.lines[:t.HeaderLine] {
		if HeadingLevel(line) > 0 {
			level = HeadingLevel(line)
		}
	}
	var strays []int
	var code textfile.CodeBlocks
	inComment, inTable := false, false
	for i := t.EndLine; i < len(t.lines); i++ {
		line := strings.Trim(t.lines[i], whitespace)
		inTable = IsRow(line) && (inTable || i+1 < len(t.lines) && IsSeparator(t.lines[i+1]))
		switch {
		case inComment:
			inComment = !strings.Contains(line, "-->")
		case code.InCode(line), inTable:
		case IsRow(line):
			strays = append(strays, i+1)
		case strings.LastIndex(line, "<!--") > strings.LastIndex(line, "-->"):
			inComment = true
		case HeadingLevel(line) > 0 && HeadingLevel(line) <= level:
			return strays
		}
	}
	return strays
}
