// Package markdown parses and writes Markdown. No other package constructs a
// Markdown parser.
//
// Every parser here is bounded: nesting, inline marks and table columns beyond a
// limit are read as plain text, because they would take quadratic time.
package markdown

import (
	"bytes"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Dialect is the syntax that a parser knows.
type Dialect int

const (
	// CommonMark has no extensions.
	CommonMark Dialect = iota
	// Wiki adds tables, strikethrough, task lists and footnotes. Bare URLs stay text.
	Wiki
	// Display adds tables, strikethrough and footnotes, and makes links of bare URLs.
	Display
	// Citations adds tables, and leaves out two parts of CommonMark. Without HTML
	// blocks, every tag is an inline node. Without link definitions, "[1][2]"
	// stays two marks, and "[1]: URL" stays text.
	Citations
)

// Parse returns the syntax tree of source.
func Parse(dialect Dialect, source []byte) ast.Node {
	return newParser(dialect).Parse(text.NewReader(source))
}

// LinePastBound returns the first line of source on which [Parse] reads markup as
// plain text because it is past a bound, or 0.
func LinePastBound(dialect Dialect, source string) int { return Line(newParser(dialect), source) }

// ToHTML renders CommonMark as HTML. Raw HTML in source is left out.
func ToHTML(source []byte) []byte {
	var html bytes.Buffer
	_ = goldmark.DefaultRenderer().Render(&html, source, Parse(CommonMark, source)) // a buffer cannot fail
	return html.Bytes()
}

func newParser(dialect Dialect) parser.Parser {
	base := goldmark.DefaultParser
	var extensions []goldmark.Extender
	switch dialect {
	case CommonMark:
	case Wiki:
		extensions = []goldmark.Extender{extension.Table, extension.Strikethrough, extension.TaskList, extension.Footnote}
	case Display:
		extensions = []goldmark.Extender{extension.Table, extension.Strikethrough, extension.Linkify, extension.Footnote}
	case Citations:
		base, extensions = withoutHTMLBlocksOrDefinitions, []goldmark.Extender{extension.Table}
	}
	return Bound(goldmark.New(goldmark.WithParser(base()), goldmark.WithExtensions(extensions...)).Parser())
}

func withoutHTMLBlocksOrDefinitions() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	)
}
