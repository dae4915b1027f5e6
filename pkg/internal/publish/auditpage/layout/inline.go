package layout

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Style is how a run of text looks.
type Style struct {
	Emphasis, Strong, Struck, Code bool
	// Aside marks what is not prose: raw HTML, an image, a footnote's mark.
	Aside bool
	Link  string
}

// Run is text in one style.
type Run struct {
	Style
	Text string
	// Differs says that the claim's source lacks these words.
	Differs bool
}

func (pb *pageBuilder) inlines(parent ast.Node) *Cell {
	cell := new(Cell)
	pb.inlineChildren(cell, parent, Style{})
	return cell
}

func (pb *pageBuilder) inlineChildren(cell *Cell, parent ast.Node, style Style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		pb.inline(cell, node, style)
	}
}

func (pb *pageBuilder) inline(cell *Cell, node ast.Node, style Style) {
	switch node := node.(type) {
	case *ast.Text:
		cell.add(style, pb.text(node))
	case *ast.String:
		cell.add(style, string(node.Value))
	case *ast.Emphasis:
		style.Emphasis, style.Strong = style.Emphasis || node.Level == 1, style.Strong || node.Level > 1
	case *gfm.Strikethrough:
		style.Struck = true
	case *ast.CodeSpan:
		style.Code = true
	case *ast.AutoLink:
		style.Link = urls.WithTextFragment(string(node.URL(pb.source)), "")
		cell.add(style, string(node.Label(pb.source)))
	case *ast.Link:
		pb.link(cell, node, style)
		return
	case *ast.Image:
		style.Aside = true
		cell.add(style, strings.Replace("[image: "+pb.inlines(node).String()+"]", ": ]", "]", 1))
		return
	case *ast.RawHTML:
		style.Aside = true
		cell.add(style, string(node.Segments.Value(pb.source)))
	case *gfm.FootnoteLink:
		style.Aside = true
		cell.add(style, pb.footnotes[node.Index])
	}
	pb.inlineChildren(cell, node, style)
}

// link gives a numbered citation back the brackets that made it a link.
func (pb *pageBuilder) link(cell *Cell, link *ast.Link, style Style) {
	style.Link = urls.WithTextFragment(markdown.Unescape(link.Destination), "")
	if only, ok := link.FirstChild().(*ast.Text); ok && link.ChildCount() == 1 && strings.Trim(pb.text(only), "0123456789") == "" {
		cell.add(style, "["+pb.text(only)+"]")
		return
	}
	if cell.endsInWord() {
		cell.add(Style{}, "\u2009") // a citation such as months[a.example](...) is no part of the word
	}
	pb.inlineChildren(cell, link, style)
}

func (pb *pageBuilder) text(node *ast.Text) string {
	text := string(node.Value(pb.source))
	if !node.IsRaw() {
		text = markdown.Unescape(node.Value(pb.source))
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		text += " "
	}
	return text
}
