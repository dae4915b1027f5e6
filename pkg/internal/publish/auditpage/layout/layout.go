// Package layout sets a report's Markdown as a column of blocks, and finds its
// claims in them, so that each block can be shown with notes in its margin.
//
// The result is text and styles, never markup: raw HTML and images are set as
// their text, and only http and https links are kept.
package layout

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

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

// Page is a report that has been set.
type Page struct {
	Blocks []*Block

	rows []*Row // by line
}

// Set parses a report.
func Set(source string) *Page {
	s := setter{source: []byte(source), footnotes: map[int]string{}}
	for i, c := range s.source {
		if c == '\n' {
			s.lineEnds = append(s.lineEnds, i)
		}
	}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify, extension.Footnote)).Parser()
	document := markdown.Bound(parser).Parse(text.NewReader(s.source))
	if list, ok := document.LastChild().(*extended.FootnoteList); ok {
		s.nameFootnotes(list)
	}
	s.children(document, Block{})
	slices.SortStableFunc(s.rows, func(a, b *Row) int { return a.Line - b.Line })
	return &s.Page
}

type setter struct {
	Page
	source    []byte
	lineEnds  []int
	footnotes map[int]string
	// marker waits for the first block of its list item.
	marker string
}

// nameFootnotes keeps the author's names, which the parser replaces by numbers.
func (s *setter) nameFootnotes(list *extended.FootnoteList) {
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		if note, ok := node.(*extended.Footnote); ok {
			s.footnotes[note.Index] = "[" + string(note.Ref) + "]"
		}
	}
}

func (s *setter) children(parent ast.Node, within Block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		s.block(node, within)
	}
}

func (s *setter) block(node ast.Node, b Block) {
	switch node := node.(type) {
	case *ast.List:
		s.list(node, b)
	case *extended.Footnote:
		s.marker, b.Depth = s.footnotes[node.Index], 1
		s.children(node, b)
	case *ast.Blockquote:
		b.Quoted = true
		s.children(node, b)
	case *extended.Table:
		s.table(node, b)
	case *ast.Heading:
		b.Kind, b.Level = Heading, node.Level
		s.leaf(node, b, s.inlines(node))
	case *ast.Paragraph, *ast.TextBlock:
		b.Kind = Paragraph
		s.leaf(node, b, s.inlines(node))
	case *ast.CodeBlock, *ast.FencedCodeBlock, *ast.HTMLBlock:
		b.Kind = Code
		s.leaf(node, b, s.verbatim(node))
	default:
		s.children(node, b)
	}
}

func (s *setter) list(list *ast.List, b Block) {
	b.Depth++
	for item, number := list.FirstChild(), list.Start; item != nil; item, number = item.NextSibling(), number+1 {
		if s.marker = "•"; list.IsOrdered() {
			s.marker = strconv.Itoa(number) + "."
		}
		s.children(item, b)
	}
	s.marker = ""
}

func (s *setter) verbatim(node ast.Node) *Cell {
	code := string(node.Lines().Value(s.source))
	if html, ok := node.(*ast.HTMLBlock); ok && html.HasClosure() {
		code += string(html.ClosureLine.Value(s.source))
	}
	cell := new(Cell)
	cell.add(Style{}, strings.TrimRight(code, "\r\n"))
	return cell
}

func (s *setter) leaf(node ast.Node, b Block, cell *Cell) {
	if len(cell.runs) > 0 {
		b.Rows = []*Row{{Line: s.lineOf(node), Cells: []*Cell{cell}}}
		s.add(b)
	}
}

func (s *setter) table(table *extended.Table, b Block) {
	b.Kind = Table
	for node := table.FirstChild(); node != nil; node = node.NextSibling() {
		row := new(Row)
		for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
			row.Line, row.Cells = max(row.Line, s.lineOf(cell)), append(row.Cells, s.inlines(cell))
		}
		b.Rows = append(b.Rows, row)
	}
	s.add(b)
}

func (s *setter) add(b Block) {
	b.Marker, s.marker = s.marker, ""
	for _, row := range b.Rows {
		row.block = len(s.Blocks)
	}
	s.Blocks, s.rows = append(s.Blocks, &b), append(s.rows, b.Rows...)
}

func (s *setter) lineOf(node ast.Node) int {
	if node.Lines().Len() == 0 {
		return 0
	}
	return 1 + sort.SearchInts(s.lineEnds, node.Lines().At(0).Start)
}
