package article

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/citekit/citekit/pkg/internal/text/passage"
)

const hardBreak = "  \n"

// pattern compiles an expression when it is first used.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	// mention matches a link that Markdown takes for text: a [[name]], a URL or an evidence id.
	mention  = pattern(`\[\[([^\[\]|]+)(?:\|([^\[\]]+))?\]\]|(https?://[^\s<>\[\]"]*[^\s<>\[\]"'.,;:!?)])|\[(E-\d+)\]|\b(E-\d+)\b`)
	styleTag = pattern(`(?is)^<!--|^</?(a|b|i|u|em|strong|span|kbd|small|img|code|font)(\s[^>]*)?/?>$`)
	breakTag = pattern(`(?i)^<br\s*/?>$`)
)

// shownOf keeps a tag such as <commit> as text, and drops those that only style.
func shownOf(n *ast.RawHTML, source []byte) string {
	switch tag := string(n.Segments.Value(source)); {
	case breakTag().MatchString(tag):
		return " "
	case styleTag().MatchString(tag):
		return ""
	default:
		return Line(tag)
	}
}

// span writes the inline content of one block.
type span struct {
	*writer
	out            *strings.Builder
	plain, pending strings.Builder
	starts         []int // of each link, in plain
	inLink, inCell bool
}

func (w *writer) inlines(block ast.Node) (written, plain string) {
	s := &span{writer: w, out: &strings.Builder{}, inCell: block.Kind() == gfm.KindTableCell}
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

func (s *span) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			s.pending.WriteString(Unescape(n.Value(s.source)))
			if n.HardLineBreak() && !s.inLink {
				s.flush()
				s.write(hardBreak, " ")
			} else if n.SoftLineBreak() || n.HardLineBreak() {
				s.pending.WriteByte(' ')
			}
		case *ast.RawHTML:
			s.pending.WriteString(shownOf(n, s.source))
		default:
			s.flush()
			s.element(node)
		}
	}
	s.flush()
}

func (s *span) element(node ast.Node) {
	switch n := node.(type) {
	case *ast.CodeSpan:
		code := Text(n, s.source)
		if s.inCell {
			s.write(Code(strings.ReplaceAll(code, "|", `\|`)), code)
		} else {
			s.write(Code(code), code)
		}
	case *ast.Emphasis:
		s.enclose(n, strings.Repeat("*", n.Level))
	case *gfm.Strikethrough:
		s.enclose(n, "~~")
	case *ast.Link:
		s.link(Address, Unescape(n.Destination), func() { s.children(n) })
	case *ast.Image: // shown, it would tell its host who reads the page
		s.link(Address, Unescape(n.Destination), func() { s.text(cmp.Or(Line(Text(n, s.source)), "image")) })
	case *ast.AutoLink:
		s.link(Address, string(n.URL(s.source)), func() { s.text(string(n.Label(s.source))) })
	case *gfm.TaskCheckBox:
		s.write(map[bool]string{true: "[x] ", false: "[ ] "}[n.IsChecked], "")
	case *gfm.FootnoteLink:
		s.write(footnote(n.Index), "")
	}
}

func (s *span) enclose(node ast.Node, mark string) {
	if Text(node, s.source) != "" {
		s.write(mark, "")
		s.children(node)
		s.write(mark, "")
	}
}

func (s *span) write(written, plain string) {
	join(s.out, written)
	s.plain.WriteString(plain)
}

func (s *span) text(text string) {
	opensLine := s.out.Len() == 0 || strings.HasSuffix(s.out.String(), "\n")
	if opensLine {
		text = strings.TrimLeft(text, " \t")
	}
	s.write(escape(text, opensLine), text)
}

func (s *span) link(kind LinkKind, target string, label func()) {
	if s.inLink {
		label()
		return
	}
	outer := s.out
	s.starts = append(s.starts, s.plain.Len())
	s.out, s.inLink = &strings.Builder{}, true
	label()
	outer.WriteString(hole + strconv.Itoa(len(s.links)) + hole)
	s.links = append(s.links, Link{Kind: kind, Target: target, label: s.out.String()})
	s.out, s.inLink = outer, false
}

// flush writes the text that has gathered, with its mentions as links.
func (s *span) flush() {
	text, done := s.pending.String(), 0
	s.pending.Reset()
	if s.cites || strings.Contains(text, "[[") || strings.Contains(text, "://") {
		for _, at := range mention().FindAllStringSubmatchIndex(text, -1) {
			group := func(n int) string { return text[max(0, at[2*n]):max(0, at[2*n+1])] }
			kind, target, label := Address, group(3), group(3)
			if id := group(4) + group(5); id != "" && !s.cites {
				continue
			} else if id != "" {
				kind, target, label = Row, id, group(0)
			} else if target == "" {
				kind, target, label = Name, group(1), cmp.Or(group(2), group(1))
			}
			s.text(text[done:at[0]])
			s.link(kind, target, func() { s.text(passage.Excerpt(label, 300)) })
			done = at[1]
		}
	}
	s.text(text[done:])
}
