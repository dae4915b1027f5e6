package layout

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Style is how a run of text is set.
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

func (s *setter) inlines(parent ast.Node) *Cell {
	cell := new(Cell)
	s.inlineChildren(cell, parent, Style{})
	return cell
}

func (s *setter) inlineChildren(cell *Cell, parent ast.Node, style Style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		s.inline(cell, node, style)
	}
}

func (s *setter) inline(cell *Cell, node ast.Node, style Style) {
	switch node := node.(type) {
	case *ast.Text:
		cell.add(style, s.text(node))
	case *ast.String:
		cell.add(style, string(node.Value))
	case *ast.Emphasis:
		style.Emphasis, style.Strong = style.Emphasis || node.Level == 1, style.Strong || node.Level > 1
	case *extended.Strikethrough:
		style.Struck = true
	case *ast.CodeSpan:
		style.Code = true
	case *ast.AutoLink:
		style.Link = urls.WithTextFragment(string(node.URL(s.source)), "")
		cell.add(style, string(node.Label(s.source)))
	case *ast.Link:
		s.link(cell, node, style)
		return
	case *ast.Image:
		style.Aside = true
		cell.add(style, strings.Replace("[image: "+s.inlines(node).String()+"]", ": ]", "]", 1))
		return
	case *ast.RawHTML:
		style.Aside = true
		cell.add(style, string(node.Segments.Value(s.source)))
	case *extended.FootnoteLink:
		style.Aside = true
		cell.add(style, s.footnotes[node.Index])
	}
	s.inlineChildren(cell, node, style)
}

// link gives a numbered citation back the brackets that made it a link.
func (s *setter) link(cell *Cell, link *ast.Link, style Style) {
	style.Link = urls.WithTextFragment(unescape(link.Destination), "")
	if only, ok := link.FirstChild().(*ast.Text); ok && link.ChildCount() == 1 && strings.Trim(s.text(only), "0123456789") == "" {
		cell.add(style, "["+s.text(only)+"]")
		return
	}
	if cell.endsInWord() {
		cell.add(Style{}, "\u2009") // a citation such as months[a.example](...) is no part of the word
	}
	s.inlineChildren(cell, link, style)
}

func (s *setter) text(node *ast.Text) string {
	text := string(node.Value(s.source))
	if !node.IsRaw() {
		text = unescape(node.Value(s.source))
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		text += " "
	}
	return text
}

func unescape(markdown []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(markdown))))
}
