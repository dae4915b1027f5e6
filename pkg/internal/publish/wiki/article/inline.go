package article

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/passage"
)

const hardBreak = "  \n"

var (
	// mention matches a link that Markdown takes for text: a [[name]], a URL or an evidence id.
	mention  = lazyregexp.New(`\[\[([^\[\]|]+)(?:\|([^\[\]]+))?\]\]|(https?://[^\s<>\[\]"]*[^\s<>\[\]"'.,;:!?)])|\[(E-\d+)\]|\b(E-\d+)\b`)
	styleTag = lazyregexp.New(`(?is)^<!--|^</?(a|b|i|u|em|strong|span|kbd|small|img|code|font)(\s[^>]*)?/?>$`)
	breakTag = lazyregexp.New(`(?i)^<br\s*/?>$`)
)

// visibleText returns what an inline HTML tag shows. A tag such as <commit> stays as text,
// and one that only styles is dropped.
func visibleText(n *ast.RawHTML, source []byte) string {
	switch tag := string(n.Segments.Value(source)); {
	case breakTag().MatchString(tag):
		return " "
	case styleTag().MatchString(tag):
		return ""
	default:
		return CleanLine(tag)
	}
}

// inlineWriter writes the inline content of one block.
type inlineWriter struct {
	*writer
	out            *strings.Builder
	plain, pending strings.Builder
	starts         []int // of each link, in plain
	inLink, inCell bool
}

func (w *writer) inlines(block ast.Node) (written, plain string) {
	s := &inlineWriter{writer: w, out: &strings.Builder{}, inCell: block.Kind() == gfm.KindTableCell}
	first := len(w.links)
	s.children(block)
	plain = s.plain.String()
	for i, start := range s.starts {
		w.links[first+i].Before, w.links[first+i].Sentence = sentenceAt(plain, start)
	}
	return strings.TrimSpace(s.out.String()), strings.TrimSpace(plain)
}

func sentenceAt(plain string, at int) (before, sentence string) {
	const reach = 160
	start, end := max(0, at-reach), min(len(plain), at+reach)
	if i := strings.LastIndex(plain[start:at], ". "); i >= 0 {
		start += i + 2
	} else if start > 0 {
		start += strings.IndexByte(plain[start:at], ' ') + 1
	}
	if i := strings.Index(plain[at:end], ". "); i >= 0 {
		end = at + i + 1
	} else if i := strings.LastIndexByte(plain[at:end], ' '); i > 0 && end < len(plain) {
		end = at + i
	}
	return plain[start:at], strings.TrimSpace(strings.ToValidUTF8(plain[start:end], ""))
}

func (w *inlineWriter) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			w.pending.WriteString(Unescape(n.Value(w.source)))
			if n.HardLineBreak() && !w.inLink {
				w.flush()
				w.write(hardBreak, " ")
			} else if n.SoftLineBreak() || n.HardLineBreak() {
				w.pending.WriteByte(' ')
			}
		case *ast.RawHTML:
			w.pending.WriteString(visibleText(n, w.source))
		default:
			w.flush()
			w.element(node)
		}
	}
	w.flush()
}

func (w *inlineWriter) element(node ast.Node) {
	switch n := node.(type) {
	case *ast.CodeSpan:
		code := Text(n, w.source)
		if w.inCell {
			w.write(markdown.CodeSpan(strings.ReplaceAll(code, "|", `\|`)), code)
		} else {
			w.write(markdown.CodeSpan(code), code)
		}
	case *ast.Emphasis:
		w.enclose(n, strings.Repeat("*", n.Level))
	case *gfm.Strikethrough:
		w.enclose(n, "~~")
	case *ast.Link:
		w.link(URLLink, Unescape(n.Destination), func() { w.children(n) })
	case *ast.Image: // shown, it would tell its host who reads the page
		w.link(URLLink, Unescape(n.Destination), func() { w.text(cmp.Or(CleanLine(Text(n, w.source)), "image")) })
	case *ast.AutoLink:
		w.link(URLLink, string(n.URL(w.source)), func() { w.text(string(n.Label(w.source))) })
	case *gfm.TaskCheckBox:
		w.write(map[bool]string{true: "[x] ", false: "[ ] "}[n.IsChecked], "")
	case *gfm.FootnoteLink:
		w.write(footnoteLabel(n.Index), "")
	}
}

func (w *inlineWriter) enclose(node ast.Node, mark string) {
	if Text(node, w.source) != "" {
		w.write(mark, "")
		w.children(node)
		w.write(mark, "")
	}
}

func (w *inlineWriter) write(written, plain string) {
	appendMarkdown(w.out, written)
	w.plain.WriteString(plain)
}

func (w *inlineWriter) text(text string) {
	if opensLine := w.out.Len() == 0 || strings.HasSuffix(w.out.String(), "\n"); opensLine {
		text = strings.TrimLeft(text, " \t")
		w.write(markdown.Escape(text), text)
	} else {
		w.write(markdown.EscapeInline(text), text)
	}
}

func (w *inlineWriter) link(kind LinkKind, target string, label func()) {
	if w.inLink {
		label()
		return
	}
	outer := w.out
	w.starts = append(w.starts, w.plain.Len())
	w.out, w.inLink = &strings.Builder{}, true
	label()
	outer.WriteString(linkDelimiter + strconv.Itoa(len(w.links)) + linkDelimiter)
	w.links = append(w.links, Link{Kind: kind, Target: target, label: w.out.String()})
	w.out, w.inLink = outer, false
}

// flush writes the text that has gathered, with its mentions as links.
func (w *inlineWriter) flush() {
	text, done := w.pending.String(), 0
	w.pending.Reset()
	if w.cites || strings.Contains(text, "[[") || strings.Contains(text, "://") {
		for _, at := range mention().FindAllStringSubmatchIndex(text, -1) {
			group := func(n int) string { return text[max(0, at[2*n]):max(0, at[2*n+1])] }
			kind, target, label := URLLink, group(3), group(3)
			if id := group(4) + group(5); id != "" && !w.cites {
				continue
			} else if id != "" {
				kind, target, label = EvidenceLink, id, group(0)
			} else if target == "" {
				kind, target, label = NameLink, group(1), cmp.Or(group(2), group(1))
			}
			w.text(text[done:at[0]])
			w.link(kind, target, func() { w.text(passage.Excerpt(label, 300)) })
			done = at[1]
		}
	}
	w.text(text[done:])
}
