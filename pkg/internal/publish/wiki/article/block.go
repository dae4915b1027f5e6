package article

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// writer writes a syntax tree as Markdown, and gathers what the document says.
type writer struct {
	source []byte
	cites  bool

	links           []Link
	anchors         Anchors
	prose, headings []string // as plain text
	depth           int
}

// maxDepth bounds the nesting that is kept, since each level copies its text.
const maxDepth = 16

func (w *writer) blocks(parent ast.Node, between string) string {
	if w.depth >= maxDepth {
		return markdown.Escape(CleanLine(Text(parent, w.source)))
	}
	w.depth++
	defer func() { w.depth-- }()
	var written []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if block := w.block(node); block != "" {
			written = append(written, block)
		}
	}
	return strings.Join(written, between)
}

func (w *writer) block(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		written, plain := w.inlines(n)
		w.anchors.Add(plain)
		if !pageHeading().MatchString(plain) {
			w.headings = append(w.headings, plain)
		}
		return strings.Repeat("#", n.Level) + " " + strings.ReplaceAll(written, hardBreak, " ")
	case *ast.Paragraph, *ast.TextBlock:
		written, plain := w.inlines(n)
		w.prose = append(w.prose, plain)
		return written
	case *ast.FencedCodeBlock:
		return CodeBlock(string(n.Language(w.source)), string(n.Lines().Value(w.source)))
	case *ast.CodeBlock:
		return CodeBlock("", string(n.Lines().Value(w.source)))
	case *ast.HTMLBlock:
		return w.html(n)
	case *ast.ThematicBreak:
		return "***"
	case *ast.Blockquote:
		return w.quotation(n)
	case *ast.List:
		return w.list(n)
	case *gfm.Table:
		return w.table(n)
	case *gfm.Footnote:
		return footnoteLabel(n.Index) + ": " + indent(w.blocks(n, "\n\n"), 4)
	}
	return w.blocks(node, "\n\n")
}

var (
	// callout matches the line that makes a quotation a note or a warning, on GitHub and in Obsidian.
	callout   = lazyregexp.New(`^\[![A-Za-z]+\]\s*$`)
	layoutTag = lazyregexp.New(`(?i)</?(details|summary|div|p|center|br|b|strong|i|em)(\s[^<>]*)?/?>`)
)

func (w *writer) quotation(n *ast.Blockquote) string {
	mark := ""
	if first, isText := n.FirstChild().(*ast.Paragraph); isText && first.Lines().Len() > 0 {
		if line := first.Lines().At(0); callout().Match(line.Value(w.source)) {
			mark = strings.TrimSpace(string(line.Value(w.source))) + "\n"
			dropTextBefore(first, line.Stop)
		}
	}
	return "> " + strings.ReplaceAll(strings.TrimSuffix(mark+w.blocks(n, "\n\n"), "\n"), "\n", "\n> ")
}

func dropTextBefore(paragraph ast.Node, offset int) {
	for {
		text, isText := paragraph.FirstChild().(*ast.Text)
		if !isText || text.Segment.Start >= offset {
			return
		}
		paragraph.RemoveChild(paragraph, text)
	}
}

// footnoteLabel returns the label of a source's footnote. Its prefix keeps it apart from
// the footnotes that a person adds to the page.
func footnoteLabel(index int) string { return "[^source-" + strconv.Itoa(index) + "]" }

// html shows markup as code, mere layout as its text, and a lone comment not at all.
func (w *writer) html(n *ast.HTMLBlock) string {
	markup := string(n.Lines().Value(w.source))
	if n.HasClosure() {
		markup += string(n.ClosureLine.Value(w.source))
	}
	if _, after, _ := strings.Cut(markup, "-->"); n.HTMLBlockType == ast.HTMLBlockType2 && n.Lines().Len() > 0 && after != "" && strings.TrimSpace(after) == "" {
		return ""
	}
	if text := layoutTag().ReplaceAllString(markup, " "); !strings.Contains(text, "<") {
		return markdown.Escape(CleanLine(Unescape([]byte(text))))
	}
	return CodeBlock("html", markup)
}

func (w *writer) list(n *ast.List) string {
	between := "\n\n"
	if n.IsTight {
		between = "\n"
	}
	var items []string
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		marker := string(n.Marker) + " "
		if n.IsOrdered() {
			marker = strconv.Itoa(n.Start+len(items)) + marker
		}
		if text := w.blocks(item, between); text != "" {
			items = append(items, marker+indent(text, len(marker)))
		}
	}
	return strings.Join(items, between)
}

// indent indents each line but the first.
func indent(text string, width int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 && line != "" {
			lines[i] = strings.Repeat(" ", width) + line
		}
	}
	return strings.Join(lines, "\n")
}

func (w *writer) table(n *gfm.Table) string {
	var rows strings.Builder
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			written, _ := w.inlines(cell)
			cells = append(cells, written)
		}
		rows.WriteString(markdown.TableRow(cells...))
		if row == n.FirstChild() {
			rows.WriteString(separatorOf(row))
		}
	}
	return strings.TrimSuffix(rows.String(), "\n")
}

var alignmentMarks = map[gfm.Alignment]string{gfm.AlignLeft: ":--", gfm.AlignRight: "--:", gfm.AlignCenter: ":-:"}

// separatorOf returns the line under a header, which keeps each column's alignment.
func separatorOf(header ast.Node) string {
	var cells []string
	for node := header.FirstChild(); node != nil; node = node.NextSibling() {
		if cell, isCell := node.(*gfm.TableCell); isCell {
			cells = append(cells, cmp.Or(alignmentMarks[cell.Alignment], "---"))
		}
	}
	return markdown.TableRow(cells...)
}
