package htmltext

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// codeBlock writes n as fenced code. The fence stands at the left edge even
// inside a list or a quotation, so that no prefix comes between its lines.
func (r *renderer) codeBlock(n *html.Node) {
	code := bytes.TrimRight(bytes.TrimLeft(appendCode(nil, n), "\n"), " \t\n")
	if len(code) == 0 {
		return
	}
	fence := strings.Repeat("`", max(3, longestRun(code, '`')+1))
	margins := r.margins
	r.margins, r.breaks = nil, newParagraph
	r.markup(fence + language(n) + "\n")
	r.out = append(append(append(r.out, code...), '\n'), fence...)
	r.margins, r.breaks = margins, newParagraph
	// The fence has ended the lists around it: indented text would read as code.
	for i := range margins {
		margins[i].used, margins[i].rest = true, strings.TrimLeft(margins[i].rest, " ")
	}
}

// appendCode appends the text under n with its white space intact.
func appendCode(code []byte, n *html.Node) []byte {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		switch {
		case c.Type == html.TextNode:
			code = appendVerbatim(code, c.Data)
		case c.DataAtom == atom.Br:
			code = append(code, '\n')
		case c.DataAtom == atom.Button || isLineNumber(c):
		case c.DataAtom == atom.Sup && len(code) > 0 && isDigit(code[len(code)-1]):
			code = appendCode(append(code, '^'), c)
		case isBlock(c):
			code = endLine(appendCode(endLine(code), c))
		default:
			code = appendCode(code, c)
		}
	}
	return code
}

func appendVerbatim(code []byte, s string) []byte {
	for _, r := range s {
		switch {
		case r == '\u00A0':
			code = append(code, ' ')
		case ' ' <= r && r <= '~', r == '\n', r == '\t', !isInvisible(r):
			code = utf8.AppendRune(code, r)
		}
	}
	return code
}

func endLine(code []byte) []byte {
	if len(code) > 0 && code[len(code)-1] != '\n' {
		return append(code, '\n')
	}
	return code
}

// isLineNumber reports whether n is a highlighter's gutter.
func isLineNumber(n *html.Node) bool {
	return hasClass(n, "lineno", "linenos", "line-number", "linenumber", "line-numbers-rows", "gutter", "ln", "lnt") &&
		strings.Trim(label(n), "0123456789 ") == ""
}

func longestRun(b []byte, c byte) int {
	longest, run := 0, 0
	for _, x := range b {
		if run++; x != c {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// language returns the language that a class on or beside pre declares.
func language(pre *html.Node) string {
	for _, n := range [...]*html.Node{pre.FirstChild, pre, pre.Parent} {
		for class := range classes(attr(n, "class")) {
			if name, ok := strings.CutPrefix(class, "language-"); ok && nameLength(name) == len(name) && len(name) < 20 {
				return name
			}
		}
	}
	return ""
}
