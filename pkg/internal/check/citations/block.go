package citations

import (
	"strconv"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

// A block is a paragraph, a heading or a table row.
type block struct {
	text
	level         int         // of a heading, else 0
	row           bool        // its cells are joined by cellSeparator
	item          bool        // it is in a list
	number        string      // of the ordered list item that it opens
	continuesItem bool        // it carries on the list item before it
	depth         int         // how many lists it is in
	header        bool        // it is the row that heads a table
	quote         *blockQuote // the outermost that it is in, or nil
	sourceCells   []span      // of a row: those under a header such as "Source"
}

const cellSeparator = " | "

// flattener turns the tree of a document into a list of blocks.
type flattener struct {
	inlineReader
	format Format
	blocks []*block
}

func parse(source string, format Format) []*block {
	f := &flattener{inlineReader: newInlineReader([]byte(source)), format: format}
	f.children(markdown.Parse(markdown.Citations, f.source))
	return f.blocks
}

func (f *flattener) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			f.heading(n)
		case *ast.Paragraph, *ast.TextBlock:
			f.blocks = append(f.blocks, groupLines(f.linesOf(n), f.format)...)
		case *ast.ListItem:
			f.listItem(n)
		case *ast.Blockquote:
			first := len(f.blocks)
			f.children(n)
			markQuote(f.blocks[first:])
		case *tableast.Table:
			f.table(n)
		default:
			f.children(n)
		}
	}
}

// heading takes only the last line, since a rule under a paragraph or a table
// makes all of that a heading.
func (f *flattener) heading(n *ast.Heading) {
	blocks := groupLines(f.linesOf(n), f.format)
	if len(blocks) == 1 && (n.Lines().Len() == 1 || !passage.EndsSentence(string(blocks[0].bytes))) {
		blocks[0].level = n.Level
	}
	f.blocks = append(f.blocks, blocks...)
}

var itemNumber = lazyregexp.New(`^[ \t]*(\d+)[.)]`)

func (f *flattener) listItem(n *ast.ListItem) {
	first := len(f.blocks)
	f.children(n)
	for i, b := range f.blocks[first:] {
		b.continuesItem = b.continuesItem || i > 0 && !b.item && b.number == ""
		b.item = true
		b.depth++
	}
	if list, ok := n.Parent().(*ast.List); ok && list.IsOrdered() && len(f.blocks) > first {
		f.blocks[first].number = strconv.Itoa(f.numberOf(n, list))
	}
}

// numberOf returns the number that an item was typed with, as a list of
// references may skip some. Where the numbers do not rise, it counts.
func (f *flattener) numberOf(n *ast.ListItem, list *ast.List) int {
	const attribute = "number"
	number := list.Start
	if previous := n.PreviousSibling(); previous != nil {
		value, _ := previous.AttributeString(attribute)
		before, _ := value.(int)
		number = before + 1
	}
	if typed := itemNumber().FindSubmatch(f.source[min(max(n.Pos(), 0), len(f.source)):]); typed != nil {
		value, _ := strconv.Atoi(string(typed[1])) // CommonMark allows nine digits
		number = max(number, value)
	}
	n.SetAttributeString(attribute, number)
	return number
}

var onlyNumbers = lazyregexp.New(`^\d{1,3}(?:[,;–-] ?\d{1,3})*$`)

func (f *flattener) table(table *tableast.Table) {
	sourceColumns := map[int]bool{}
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		b := &block{row: true, header: row.Kind() == tableast.KindTableHeader}
		for column, cell := 0, row.FirstChild(); cell != nil; column, cell = column+1, cell.NextSibling() {
			var content text
			for _, l := range f.linesOf(cell) {
				content.join(" ", &l.text)
			}
			if row.Kind() == tableast.KindTableHeader {
				sourceColumns[column] = sourceHeader().Match(content.trimmed())
			} else if sourceColumns[column] && onlyNumbers().Match(content.trimmed()) {
				for i := 1; i < len(content.styles); i++ {
					content.styles[i] = raised
				}
			}
			b.join(cellSeparator, &content)
			if sourceColumns[column] {
				b.sourceCells = append(b.sourceCells, span{len(b.bytes) - len(content.bytes), len(b.bytes)})
			}
		}
		if len(b.starts) > 0 {
			f.blocks = append(f.blocks, b)
		}
	}
}
