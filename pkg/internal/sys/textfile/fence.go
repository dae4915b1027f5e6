package textfile

import "strings"

// A Fence is the run of backticks or tildes that opens a Markdown code block.
// It follows CommonMark, except that a fence may be indented by any amount,
// as one in a list item is.
type Fence string

// OpeningFence returns the fence that a line opens, or "" if it opens none.
func OpeningFence(line string) Fence {
	line = strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") { // inline code, as in ```x```
		return ""
	}
	return Fence(line[:len(line)-len(info)])
}

// IsClosedBy reports whether a line ends the code block: it holds only the
// fence's character, at least as many times.
func (f Fence) IsClosedBy(line string) bool {
	line = strings.Trim(line, " \t\r\n")
	return f != "" && strings.HasPrefix(line, string(f)) && strings.Trim(line, string(f[:1])) == ""
}

// CodeBlocks follows the fenced code blocks of a document, line by line. Its
// zero value is ready for the first line.
type CodeBlocks struct{ open Fence }

// InCode takes the next line, and reports whether it is a fence or stands between two.
func (c *CodeBlocks) InCode(line string) bool {
	if c.open == "" {
		c.open = OpeningFence(line)
		return c.open != ""
	}
	if c.open.IsClosedBy(line) {
		c.open = ""
	}
	return true
}
