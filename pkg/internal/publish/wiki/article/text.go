package article

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// CodeBlock returns code as a block that is safe in a wiki page: it names no language that a
// plugin would run, and holds no line that could end a generated region.
func CodeBlock(language, code string) string {
	// Obsidian's plugins run or query some languages.
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+#-", r)
	}
	if strings.ContainsFunc(language, isOdd) || strings.HasPrefix(strings.ToLower(language), "dataview") {
		language = ""
	}
	code = strings.ReplaceAll(strings.TrimRight(code, "\n"), "<!-- citekit:", "<!--  citekit:")
	return markdown.CodeBlock(language, code)
}

// Unescape is [markdown.Unescape] on one line, without the control characters that
// a character reference can spell.
func Unescape(raw []byte) string {
	if !bytes.ContainsAny(raw, `\&`) {
		return string(raw)
	}
	return strings.ReplaceAll(clean(markdown.Unescape(raw)), "\n", " ")
}

// Text returns the characters that a node shows.
func Text(node ast.Node, source []byte) string {
	var out strings.Builder
	appendText(&out, node, source)
	return out.String()
}

func appendText(out *strings.Builder, node ast.Node, source []byte) {
	switch n := node.(type) {
	case *ast.Text:
		if n.IsRaw() {
			out.WriteString(strings.ReplaceAll(string(n.Value(source)), "\n", " "))
		} else {
			out.WriteString(Unescape(n.Value(source)))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			out.WriteByte(' ')
		}
	case *ast.AutoLink:
		out.Write(n.Label(source))
	case *ast.RawHTML:
		out.WriteString(visibleText(n, source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		appendText(out, child, source)
	}
}

// clean drops control characters, and those that reorder text.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) || r >= 0x202A && r <= 0x202E || r >= 0x2066 && r <= 0x2069 {
			return -1
		}
		return r
	}, text)
}

// CleanLine returns text on one line.
func CleanLine(text string) string { return plain.OneLine(clean(text)) }
