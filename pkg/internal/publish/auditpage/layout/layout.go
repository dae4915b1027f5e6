// Package layout splits a report's Markdown into a list of blocks, and finds its
// claims in them, so that each block can be shown with notes in its margin.
//
// The result is text and styles, never markup: raw HTML and images become
// their text, and only http and https links are kept.
package layout

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// Kind is what a block holds.
type Kind string

// The kinds of block.
const (
	Paragraph Kind = "paragraph"
	Heading   Kind = "heading"
	Code      Kind = "code"
	Table     Kind = "table"
)

// Block is a paragraph, a list item, a heading, some code or a table.
type Block struct {
	Kind Kind
	// Level is a heading's, from 1. Depth is how many lists the block is in.
	Level, Depth int
	// Marker is the bullet, the number or the footnote's name that it starts with.
	Marker string
	Quoted bool
	// Rows has one row of one cell, except in a table, whose first is its header.
	Rows []*Row
}

// Row is text that starts on one line of the report.
type Row struct {
	Line  int
	Cells []*Cell

	block int
}

// Page is a report that has been split into blocks.
type Page struct {
	Blocks []*Block

	rows []*Row // by line
}

// Parse splits a report's Markdown into blocks.
func Parse(source string) *Page {
	pb := pageBuilder{source: []byte(source), footnotes: map[int]string{}}
	for i, c := range pb.source {
		if c == '\n' {
			pb.lineEnds = append(pb.lineEnds, i)
		}
	}
	document := markdown.Parse(markdown.Display, pb.source)
	if list, ok := document.LastChild().(*gfm.FootnoteList); ok {
		pb.nameFootnotes(list)
	}
	pb.children(document, Block{})
	slices.SortStableFunc(pb.rows, func(a, b *Row) int { return a.Line - b.Line })
	return &pb.Page
}

// pageBuilder makes a [Page] from a syntax tree.
type pageBuilder struct {
	Page
	source    []byte
	lineEnds  []int
	footnotes map[int]string
	// marker waits for the first block of its list item.
	marker string
}

// nameFootnotes keeps the author's names, which the parser replaces by numbers.
func (pb *pageBuilder) nameFootnotes(list *gfm.FootnoteList) {
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		if note, ok := node.(*gfm.Footnote); ok {
			pb.footnotes[note.Index] = "[" + string(note.Ref) + "]"
		}
	}
}

func (pb *pageBuilder) children(parent ast.Node, within Block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		pb.block(node, within)
	}
}

func (pb *pageBuilder) block(node ast.Node, b Block) {
	switch node := node.(type) {
	case *ast.List:
		pb.list(node, b)
	case *gfm.Footnote:
		pb.marker, b.Depth = pb.footnotes[node.Index], 1
		pb.children(node, b)
	case *ast.Blockquote:
		b.Quoted = true
		pb.children(node, b)
	case *gfm.Table:
		pb.table(node, b)
	case *ast.Heading:
		b.Kind, b.Level = Heading, node.Level
		pb.leaf(node, b, pb.inlines(node))
	case *ast.Paragraph, *ast.TextBlock:
		b.Kind = Paragraph
		pb.leaf(node, b, pb.inlines(node))
	case *ast.CodeBlock, *ast.FencedCodeBlock, *ast.HTMLBlock:
		b.Kind = Code
		pb.leaf(node, b, pb.verbatim(node))
	default:
		pb.children(node, b)
	}
}

func (pb *pageBuilder) list(list *ast.List, b Block) {
	b.Depth++
	for item, number := list.FirstChild(), list.Start; item != nil; item, number = item.NextSibling(), number+1 {
		if pb.marker = "•"; list.IsOrdered() {
			pb.marker = strconv.Itoa(number) + "."
		}
		pb.children(item, b)
	}
	pb.marker = ""
}

func (pb *pageBuilder) verbatim(node ast.Node) *Cell {
	code := string(node.Lines().Value(pb.source))
	if html, ok := node.(*ast.HTMLBlock); ok && html.HasClosure() {
		code += string(html.ClosureLine.Value(pb.source))
	}
	cell := new(Cell)
	cell.add(Style{}, strings.TrimRight(code, "\r\n"))
	return cell
}

func (pb *pageBuilder) leaf(node ast.Node, b Block, cell *Cell) {
	if len(cell.runs) > 0 {
		b.Rows = []*Row{{Line: pb.lineOf(node), Cells: []*Cell{cell}}}
		pb.add(b)
	}
}

func (pb *pageBuilder) table(table *gfm.Table, b Block) {
	b.Kind = Table
	for node := table.FirstChild(); node != nil; node = node.NextSibling() {
		row := new(Row)
		for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
			row.Line, row.Cells = max(row.Line, pb.lineOf(cell)), append(row.Cells, pb.inlines(cell))
		}
		b.Rows = append(b.Rows, row)
	}
	pb.add(b)
}

func (pb *pageBuilder) add(b Block) {
	b.Marker, pb.marker = pb.marker, ""
	for _, row := range b.Rows {
		row.block = len(pb.Blocks)
	}
	pb.Blocks, pb.rows = append(pb.Blocks, &b), append(pb.rows, b.Rows...)
}

func (pb *pageBuilder) lineOf(node ast.Node) int {
	if node.Lines().Len() == 0 {
		return 0
	}
	return 1 + sort.SearchInts(pb.lineEnds, node.Lines().At(0).Start)
}
