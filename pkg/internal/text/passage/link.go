package passage

import (
	"slices"
	"strings"
)

// WithoutLinks replaces each [text](target), and each image, by its text, which
// may hold brackets and images. The text ends with its paragraph and the target
// with its line, so that a stray bracket cannot swallow the prose after it.
func WithoutLinks(markdown string) string {
	if !strings.Contains(markdown, "](") {
		return markdown
	}
	marks := linkMarks(markdown)
	slices.SortFunc(marks, func(a, b span) int { return a.start - b.start })
	var text strings.Builder
	text.Grow(len(markdown))
	copied := 0
	for _, mark := range marks {
		text.WriteString(markdown[copied:mark.start])
		copied = mark.end
	}
	text.WriteString(markdown[copied:])
	return text.String()
}

type span struct{ start, end int }

// linkMarks returns the "[" or "![", and the "](target)", of every link.
func linkMarks(markdown string) []span {
	var marks, open []span
	targetEnd := 0 // kept, so that no stretch is searched twice
	for i := 0; i < len(markdown); i++ {
		if len(open) == 0 { // nothing but a bracket matters
			next := strings.IndexByte(markdown[i:], '[')
			if next < 0 {
				break
			}
			i += next
		}
		switch c, rest := markdown[i], markdown[i+1:]; {
		case c == '[':
			open = append(open, span{len(strings.TrimSuffix(markdown[:i], "!")), i + 1})
		case c == '\n' && strings.HasPrefix(strings.TrimLeft(rest, " \t\r"), "\n"):
			open = open[:0]
		case c == ']' && len(open) > 0:
			opening := open[len(open)-1]
			if open = open[:len(open)-1]; !strings.HasPrefix(rest, "(") {
				continue
			}
			if targetEnd <= i {
				targetEnd = i + 1 + lengthOfTarget(rest)
			}
			if strings.HasPrefix(markdown[targetEnd:], ")") {
				marks, i = append(marks, opening, span{i, targetEnd + 1}), targetEnd
			}
		}
	}
	return marks
}

func lengthOfTarget(text string) int {
	length := 0
	for length < len(text) && text[length] != ')' && text[length] != '\n' {
		length++
	}
	return length
}
