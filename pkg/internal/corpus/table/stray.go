package table

import "strings"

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
	closing, inTable := "", false // closing is what ends the fence or the comment
	for i := t.EndLine; i < len(t.lines); i++ {
		line := strings.Trim(t.lines[i], whitespace)
		inTable = IsRow(line) && (inTable || i+1 < len(t.lines) && IsSeparator(t.lines[i+1]))
		switch {
		case closing == "-->" && strings.Contains(line, closing), closing != "" && strings.HasPrefix(line, closing):
			closing = ""
		case closing != "", inTable:
		case IsRow(line):
			strays = append(strays, i+1)
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			closing = line[:3]
		case strings.LastIndex(line, "<!--") > strings.LastIndex(line, "-->"):
			closing = "-->"
		case HeadingLevel(line) > 0 && HeadingLevel(line) <= level:
			return strays
		}
	}
	return strays
}
