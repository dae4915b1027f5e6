// Package passage divides a capture's Markdown into blocks and sentences.
//
// It reads lines, not a syntax tree: captures are often plain text, and every
// piece must be a verbatim slice of its source.
package passage

import (
	"iter"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// Kind is what a block holds.
type Kind int

// The kinds of block.
const (
	Prose Kind = iota // a paragraph, a list item or a line of a quotation
	Heading
	TableRow
	Code
)

// Block is a slice of a document, without the marks that open it.
type Block struct {
	Kind       Kind
	Level      int // of a heading, from 1
	Start, End int // byte offsets
	Text       string
}

// Blocks yields the blocks of a document in order.
func Blocks(document string) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		s := scanner{document: document}
		for s.offset < len(document) {
			block := s.next()
			block.Text = strings.TrimRight(document[block.Start:block.End], " \t\r\n")
			block.End = block.Start + len(block.Text)
			if block.Text != "" && !yield(block) {
				return
			}
		}
	}
}

type scanner struct {
	document string
	offset   int
}

// peek returns the next line without its indentation, where that starts, and
// where the line after it starts.
func (s *scanner) peek() (line string, start, after int) {
	after = len(s.document)
	if end := strings.IndexByte(s.document[s.offset:], '\n'); end >= 0 {
		after = s.offset + end + 1
	}
	line = strings.TrimLeft(s.document[s.offset:after], " \t")
	return strings.TrimRight(line, " \t\r\n"), after - len(line), after
}

func (s *scanner) next() Block {
	line, start, after := s.peek()
	s.offset = after
	switch {
	case line == "" || isRule(line):
		return Block{}
	case textfile.OpeningFence(line) != "":
		return s.code(textfile.OpeningFence(line))
	case headingLevel(line) > 0:
		title := strings.TrimLeft(line[headingLevel(line):], " ")
		return Block{Kind: Heading, Level: headingLevel(line), Start: start + len(line) - len(title), End: after}
	case line[0] == '|':
		return Block{Kind: TableRow, Start: start, End: after}
	}
	return s.prose(start + markerLength(line))
}

func (s *scanner) code(fence textfile.Fence) Block {
	block := Block{Kind: Code, Start: s.offset, End: s.offset}
	for s.offset < len(s.document) {
		line, _, after := s.peek()
		s.offset = after
		if fence.IsClosedBy(line) {
			break
		}
		block.End = after
	}
	return block
}

func (s *scanner) prose(start int) Block {
	block := Block{Kind: Prose, Start: start, End: s.offset}
	for lines := 1; s.offset < len(s.document); lines++ {
		line, _, after := s.peek()
		if lines == 1 && len(line) >= 3 && strings.Trim(line, line[:1]) == "" && (line[0] == '=' || line[0] == '-') {
			s.offset, block.Kind, block.Level = after, Heading, 1+strings.IndexByte("=-", line[0])
			break
		}
		if line == "" || line[0] == '|' || isRule(line) || textfile.OpeningFence(line) != "" || headingLevel(line) > 0 || markerLength(line) > 0 {
			break
		}
		s.offset, block.End = after, after
	}
	return block
}

// isRule reports whether a line only draws: a break, or a table's separator.
func isRule(line string) bool { return strings.Trim(line, "-=*_|: ") == "" }

func headingLevel(line string) int {
	level := len(line) - len(strings.TrimLeft(line, "#"))
	if level > 6 || !strings.HasPrefix(line[level:], " ") {
		return 0
	}
	return level
}

// markerLength returns how much of a line is list and quotation marks.
func markerLength(line string) int {
	rest := line
	for {
		afterDigits := strings.TrimLeft(rest, "0123456789")
		digits := len(rest) - len(afterDigits)
		switch {
		case strings.HasPrefix(rest, ">"):
			rest = rest[1:]
		case strings.HasPrefix(rest, "- "), strings.HasPrefix(rest, "* "), strings.HasPrefix(rest, "+ "):
			rest = rest[2:]
		case digits > 0 && digits <= 3 && (strings.HasPrefix(afterDigits, ". ") || strings.HasPrefix(afterDigits, ") ")):
			rest = afterDigits[2:]
		default:
			return len(line) - len(rest)
		}
		rest = strings.TrimLeft(rest, " ")
	}
}
