package table

import (
	"slices"
	"strings"
)

// HeadingLevel returns the depth of a heading, or 0 for any other line.
func HeadingLevel(line string) int {
	line = strings.Trim(line, whitespace)
	rest := strings.TrimLeft(line, "#")
	if level := len(line) - len(rest); level <= 6 && (rest == "" || rest[0] == ' ' || rest[0] == '\t') {
		return level
	}
	return 0
}

func findHeading(lines []string, title string) int {
	return slices.IndexFunc(lines, func(line string) bool { return isHeading(line, title) })
}

func isHeading(line, title string) bool {
	if HeadingLevel(line) == 0 {
		return false
	}
	line, _, _ = strings.Cut(line, " {#") // pandoc's id for the heading
	bare := strings.Map(func(r rune) rune {
		if strings.ContainsRune("*_`", r) {
			return -1
		}
		return r
	}, strings.Trim(line, "#"+whitespace))
	return strings.EqualFold(bare, title)
}

// Section returns the trimmed text under a heading, up to the next one that is
// no deeper, and the heading's line. The line is 0 when there is no such heading.
func Section(lines []string, title string) (text string, line int) {
	heading := findHeading(lines, title)
	if heading < 0 {
		return "", 0
	}
	body := lines[heading+1 : sectionEnd(lines, heading)]
	return strings.TrimSpace(strings.ReplaceAll(strings.Join(body, ""), "\r\n", "\n")), heading + 1
}

// sectionEnd returns the index after the last line of a heading's section.
func sectionEnd(lines []string, heading int) int {
	for i := heading + 1; i < len(lines); i++ {
		if level := HeadingLevel(lines[i]); level > 0 && level <= HeadingLevel(lines[heading]) {
			return i
		}
	}
	return len(lines)
}

// withSection returns the file with new text under a heading. Subsections and
// tables that follow the old text stay.
func (t *Table) withSection(title, text string) string {
	body := Paragraph(text)
	heading := findHeading(t.lines, title)
	if heading < 0 {
		return t.withAppended("## " + title + "\n\n" + body)
	}
	rest := ""
	if end := slices.IndexFunc(t.lines[heading+1:], isHeadingOrRow); end >= 0 {
		rest = t.newline() + strings.Join(t.lines[heading+1+end:], "")
	}
	above := strings.TrimRight(strings.Join(t.lines[:heading+1], ""), "\r\n")
	return above + strings.ReplaceAll("\n\n"+body, "\n", t.newline()) + rest
}

func isHeadingOrRow(line string) bool { return HeadingLevel(line) > 0 || IsRow(line) }

// Paragraph returns text as lines that cannot start a section or a table.
func Paragraph(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		if line = Cell(line); isHeadingOrRow(line) {
			lines.WriteString(`\`)
		}
		lines.WriteString(line + "\n")
	}
	return lines.String()
}
