package article

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// Escape returns one line as Markdown that means only its characters, to GitHub
// and to Obsidian.
func Escape(line string) string { return escape(line, true) }

func escape(line string, opensBlock bool) string {
	var out strings.Builder
	out.Grow(len(line) + 8)
	at := func(i int) byte {
		if i < 0 || i >= len(line) {
			return ' '
		}
		return line[i]
	}
	isAlnum := func(i int) bool { return at(i) < 0x80 && isWordRune(rune(at(i))) }
	number := len(line) - len(strings.TrimLeft(line, "0123456789"))
	for i := range len(line) {
		special := false
		switch line[i] {
		case '<':
			out.WriteString("&lt;") // a bare URL before it would swallow a backslash
			continue
		case '\\', '`', '*', '[', ']', '|', '~', '$':
			special = true
		case '_':
			special = !isAlnum(i-1) || !isAlnum(i+1)
		case '#':
			special = !isAlnum(i - 1)
		case '&':
			special = at(i+1) != ' '
		case '!':
			special = i == len(line)-1
		case '%', '=':
			special = at(i-1) == line[i] || opensBlock && i == 0
		case '-', '+', '>', ':':
			special = opensBlock && i == 0
		case '.', ')':
			special = opensBlock && i > 0 && i == number && at(i+1) == ' '
		}
		if special {
			out.WriteByte('\\')
		}
		out.WriteByte(line[i])
	}
	return out.String()
}

// Destination returns a URL or a path as it may stand in a link.
func Destination(url string) string {
	var out strings.Builder
	for i := range len(url) {
		if c := url[i]; c <= ' ' || c == 0x7f || strings.IndexByte("()<>[]\\|`\"", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// Code returns one line as a code span.
func Code(line string) string {
	if line = strings.TrimSpace(line); line == "" {
		return ""
	}
	fence := fenceFor(line, 1)
	if len(fence) > 1 {
		line = " " + line + " "
	}
	return fence + line + fence
}

func fenceFor(code string, least int) string {
	run := 0
	for i := range len(code) {
		if run++; code[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Fenced returns code as a block that it cannot close.
func Fenced(language, code string) string {
	// Obsidian's plugins run or query some languages.
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+#-", r)
	}
	if strings.ContainsFunc(language, isOdd) || strings.HasPrefix(strings.ToLower(language), "dataview") {
		language = ""
	}
	code = strings.ReplaceAll(strings.TrimRight(code, "\n"), "<!-- citekit:", "<!--  citekit:")
	fence := fenceFor(code, 3)
	return fence + language + "\n" + code + "\n" + fence
}

// Unescape returns what a stretch of Markdown text, or a destination, stands for.
func Unescape(raw []byte) string {
	if !strings.ContainsAny(string(raw), `\&`) {
		return string(raw)
	}
	resolved := util.ResolveEntityNames(util.ResolveNumericReferences(raw))
	return strings.ReplaceAll(clean(string(util.UnescapePunctuations(resolved))), "\n", " ")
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
		out.WriteString(shownOf(n, source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		appendText(out, child, source)
	}
}
