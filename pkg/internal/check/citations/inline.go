package citations

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// A line is the text of one line of a paragraph.
type line struct {
	text
	width       int  // in the source
	hard        bool // it follows a break that a reader sees
	startsBlock bool // it follows a tag that starts a block
}

// inlineReader reads the content of blocks. Tags are read as they come, since
// Markdown and HTML need not nest.
type inlineReader struct {
	source   []byte
	newlines []int

	lines  []*line
	style  style
	anchor *link  // the open link
	hidden string // the name of the open element that hides its content
	depth  int    // of elements of that name
	cited  int    // where the text of an open <span class="citation"> starts, else 0
}

func newInlineReader(source []byte) inlineReader {
	in := inlineReader{source: source}
	for i, c := range source {
		if c == '\n' {
			in.newlines = append(in.newlines, i)
		}
	}
	in.newlines = append(in.newlines, len(source))
	return in
}

func (in *inlineReader) linesOf(n ast.Node) []*line {
	in.lines, in.style, in.anchor, in.cited = []*line{{}}, regular, nil, 0
	in.walk(n)
	in.closeLink()
	if !inWordList(in.hidden, blockTags) {
		in.hidden = ""
	}
	return in.lines
}

func (in *inlineReader) current() *line { return in.lines[len(in.lines)-1] }

func (in *inlineReader) walk(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			in.textNode(n)
		case *ast.CodeSpan:
			in.styled(n, literal)
		case *ast.Emphasis:
			if n.Level == 2 && in.style == regular {
				in.styled(n, bold)
			} else {
				in.walk(n)
			}
		case *ast.Link:
			in.openLink(markdown.Unescape(n.Destination))
			in.walk(n)
			in.closeLink()
		case *ast.AutoLink:
			in.locate(n.Pos())
			in.openLink(string(n.URL(in.source)))
			in.write(string(n.Label(in.source)), in.style)
			in.closeLink()
		case *ast.RawHTML:
			in.tag(n.Segments.Value(in.source))
		}
	}
}

func (in *inlineReader) styled(n ast.Node, st style) {
	outer := in.style
	in.style = st
	in.walk(n)
	in.style = outer
}

func (in *inlineReader) textNode(n *ast.Text) {
	in.locate(n.Segment.Start)
	value := n.Segment.Value(in.source)
	if n.IsRaw() {
		in.write(string(value), in.style)
	} else {
		in.writeEscaped(value)
	}
	if n.SoftLineBreak() || n.HardLineBreak() {
		in.breakLine(&line{hard: n.HardLineBreak()})
	}
}

// writeEscaped resolves escapes and entities. An escaped full stop or bracket
// keeps a trace of it: "1987\.2" is no decimal, and "\(" may open a formula.
func (in *inlineReader) writeEscaped(value []byte) {
	for {
		at := bytes.IndexByte(value, '\\')
		if at < 0 || at+1 == len(value) {
			in.write(markdown.Unescape(value), in.style)
			return
		}
		in.write(markdown.Unescape(value[:at]), in.style)
		if next := value[at+1]; !util.IsPunct(next) {
			in.write(`\`, in.style)
			value = value[at+1:]
		} else if value = value[at+2:]; in.style == raised {
			in.write(string(next), raised)
		} else {
			in.write(string(next), escaped)
		}
	}
}

func (in *inlineReader) write(s string, st style) {
	if in.hidden == "" {
		in.current().write(strings.Map(controlToSpace, s), st)
	}
}

// controlToSpace maps white space and control characters to a space. Tabs stay,
// since they separate cells.
func controlToSpace(r rune) rune {
	if r != '\t' && (unicode.IsSpace(r) || unicode.IsControl(r)) {
		return ' '
	}
	return r
}

// locate notes that what is written next comes from an offset of the source.
func (in *inlineReader) locate(offset int) {
	above, _ := slices.BinarySearch(in.newlines, min(offset, len(in.source)))
	l := in.current()
	if len(l.starts) > 0 && l.starts[len(l.starts)-1].line == above+1 {
		return
	}
	l.starts = append(l.starts, lineStart{len(l.bytes), above + 1})
	if l.width = in.newlines[above]; above > 0 {
		l.width -= in.newlines[above-1]
	}
}

func (in *inlineReader) breakLine(next *line) {
	if in.anchor != nil {
		in.write(" ", in.style)
		return
	}
	in.lines = append(in.lines, next)
}

func (in *inlineReader) openLink(dest string) {
	in.closeLink()
	if in.hidden == "" {
		in.anchor = &link{span{start: len(in.current().bytes)}, strings.TrimSpace(dest)}
	}
}

func (in *inlineReader) closeLink() {
	if l := in.current(); in.anchor != nil {
		in.anchor.end = len(l.bytes)
		l.links, in.anchor = append(l.links, *in.anchor), nil
	}
}

const (
	blockTags = " p div li ul ol dl dt dd tr table section article aside details summary blockquote figure figcaption" +
		" header footer main h1 h2 h3 h4 h5 h6 "
	voidTags = " br img hr input meta link wbr source col area "
)

func (in *inlineReader) tag(raw []byte) {
	tokens := html.NewTokenizer(bytes.NewReader(raw))
	kind := tokens.Next()
	tag, opens := tokens.Token(), kind == html.StartTagToken
	switch name := tag.Data; {
	case kind == html.CommentToken:
	case in.hidden != "":
		in.skipTag(name, kind)
	case opens && !inWordList(name, voidTags) && isHidden(name, tag.Attr):
		in.hidden, in.depth = name, 1
	case name == "a" && opens:
		in.openLink(attribute(tag.Attr, "href"))
	case name == "a":
		in.closeLink()
	case name == "span" && opens && citingClass().MatchString(attribute(tag.Attr, "class")):
		in.cited = len(in.current().bytes)
	case name == "span" && !opens && in.cited > 0:
		in.bracketNumbers()
	case name == "sup" && opens:
		in.style = raised
	case name == "code" && opens:
		in.style = literal
	case name == "sup", name == "code":
		in.style = regular
	case name == "br":
		in.breakLine(&line{hard: true})
	case opens && (name == "td" || name == "th"):
		in.write("\t", regular)
	case inWordList(name, blockTags):
		in.breakLine(&line{startsBlock: true})
	}
}

var citingClass = lazyregexp.New(`(?i)\b(?:cite|citation|ref|reference|footnote|source)\b`)

// bracketNumbers makes a mark of a citation's span that holds only numbers.
func (in *inlineReader) bracketNumbers() {
	l := in.current()
	start := min(in.cited, len(l.bytes))
	in.cited = 0
	if numbers := string(l.bytes[start:]); onlyNumbers().MatchString(numbers) && (len(l.links) == 0 || l.links[len(l.links)-1].end <= start) {
		l.bytes, l.styles = l.bytes[:start], l.styles[:start]
		l.write("["+numbers+"]", regular)
	}
}

func (in *inlineReader) skipTag(name string, kind html.TokenType) {
	if name == in.hidden && kind == html.StartTagToken {
		in.depth++
	} else if name == in.hidden && kind == html.EndTagToken {
		in.depth--
	}
	if in.depth == 0 {
		in.hidden = ""
	}
}

var (
	hidingStyle = lazyregexp.New(`(?i)display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?:px|pt|em)?\s*(?:;|$)`)
	hidingClass = lazyregexp.New(`(?:^|\s)(?:sr-only|visually-hidden|mw-editsection|katex-mathml)(?:\s|$)`)
)

func isHidden(name string, attributes []html.Attribute) bool {
	return inWordList(name, " script style template del think ") ||
		slices.ContainsFunc(attributes, func(a html.Attribute) bool { return a.Key == "hidden" }) ||
		hidingStyle().MatchString(attribute(attributes, "style")) || hidingClass().MatchString(attribute(attributes, "class"))
}

func attribute(attributes []html.Attribute, key string) string {
	for _, a := range attributes {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
