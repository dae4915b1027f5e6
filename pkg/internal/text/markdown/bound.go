package markdown

import (
	"bytes"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// The bounds on markup for which the parser takes quadratic time.
const (
	maxDepth   = 100  // blocks; a level of a list is two
	maxMarks   = 3000 // in one paragraph, heading or cell
	maxColumns = 300  // columns
)

// Bound adds the bounds to a parser that has not been used, and returns it.
func Bound(p parser.Parser) parser.Parser {
	const first = -1
	p.AddOptions(
		parser.WithBlockParsers(util.Prioritized(depthBound{parser.NewParagraphParser()}, first)),
		parser.WithParagraphTransformers(util.Prioritized(widthBound{}, first)),
		parser.WithInlineParsers(util.Prioritized(markBound{}, first)),
	)
	return p
}

// Line returns the first line of source that is past a bound of p, or 0.
func Line(p parser.Parser, source string) int {
	context := parser.NewContext()
	p.Parse(text.NewReader([]byte(source)), parser.WithContext(context))
	if s := stateOf(context); s.exceeded {
		return textfile.LineAt(source, s.offset)
	}
	return 0
}

// state belongs to one parse, since a parser may be shared.
type state struct {
	block    ast.Node
	marks    int // in block
	exceeded bool
	offset   int // of the first markup that is past a bound
}

var stateKey = parser.NewContextKey()

func stateOf(context parser.Context) *state {
	s, ok := context.Get(stateKey).(*state)
	if !ok {
		s = &state{}
		context.Set(stateKey, s)
	}
	return s
}

func (s *state) note(offset int) {
	if !s.exceeded || offset < s.offset {
		s.exceeded, s.offset = true, offset
	}
}

// depthBound opens a paragraph in place of one more quotation, list or footnote.
type depthBound struct{ parser.BlockParser }

func (depthBound) Trigger() []byte             { return []byte(">-*+[0123456789") }
func (depthBound) CanInterruptParagraph() bool { return true }

func (b depthBound) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	// A list can hold only items.
	if len(context.OpenedBlocks()) < maxDepth || parent.Kind() == ast.KindList {
		return nil, parser.NoChildren
	}
	_, position := reader.Position()
	stateOf(context).note(position.Start)
	return b.BlockParser.Open(parent, reader, context)
}

// widthBound keeps a paragraph from becoming a table, whose every row would be
// filled out to the width of its rule.
type widthBound struct{}

func (widthBound) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	for _, segment := range paragraph.Lines().Sliced(0, paragraph.Lines().Len()) {
		line := segment.Value(reader.Source())
		if bytes.Count(line, []byte("|")) > maxColumns+1 && len(bytes.Trim(line, "|-: \t\r\n")) == 0 {
			stateOf(context).note(segment.Start)
			block := ast.NewTextBlock()
			block.SetLines(paragraph.Lines())
			paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, block)
			return
		}
	}
}

// markBound counts the marks that make the parser search for their other half.
type markBound struct{}

func (markBound) Trigger() []byte { return []byte("*_~]<") }

func (markBound) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if !startsSearch(reader.PrecendingCharacter(), line) {
		return nil
	}
	s := stateOf(context)
	if s.block != block {
		s.block, s.marks = block, 0
	}
	if s.marks++; s.marks <= maxMarks {
		return nil
	}
	s.note(segment.Start)
	reader.Advance(1)
	return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
}

// startsSearch reports whether the mark that opens line counts towards maxMarks.
// [1], tags and snake_case do not, since long ordinary paragraphs are full of them.
func startsSearch(before rune, line []byte) bool {
	var next byte
	if len(line) > 1 {
		next = line[1]
	}
	switch line[0] {
	case ']':
		return next == '('
	case '<':
		return next == '!' || next == '?'
	case '_':
		return !util.IsAlphaNumeric(next) || !unicode.IsLetter(before) && !unicode.IsDigit(before)
	}
	return true
}
