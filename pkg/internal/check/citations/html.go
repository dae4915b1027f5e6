package citations

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

var opensAsHTML = pattern(`(?i)\A\x{feff}?\s*(?:<\?xml[^>]*>\s*|<!--[^>]*-->\s*)*<(?:!doctype html|html|head|body|meta)\b`)

// chrome is what a page shows around a report.
const chrome = "head, nav, button, svg, select, textarea, [role=navigation], body > footer:not(:has(li)), " +
	".mw-editsection, .navbox, .noprint, .hatnote, .catlinks, .printfooter, .toc, .headerlink, .katex-html"

// loadHTML rewrites a page as Markdown. The extractor of sources will not do:
// it drops links within the page, and lists of links, which here are the point.
func loadHTML(name string, data []byte) (Document, error) {
	root, err := parseHTML(data)
	if err != nil {
		return Document{}, failure.New("bad-report", "%s: %v", name, err).WithRemedy("export the report as Markdown")
	}
	page := goquery.NewDocumentFromNode(root)
	title := strings.Join(strings.Fields(page.Find("title").First().Text()), " ")
	page.Find(chrome).Remove()
	if article := page.Find("main:has(.mw-parser-output), .mw-body").First(); article.Length() > 0 {
		root = article.Get(0)
	}
	var w markdownWriter
	w.children(root)
	w.endBlock()
	return Document{Text: w.out.String(), Title: title}, nil
}

func parseHTML(data []byte) (*html.Node, error) {
	decoded, err := charset.NewReader(bytes.NewReader(data), "")
	if err != nil {
		return nil, err
	}
	source, err := io.ReadAll(decoded)
	if err != nil {
		return nil, err
	}
	return htmltext.VisibleTree(source)
}

// markdownWriter writes each block on a line of its own. Lists are not nested.
type markdownWriter struct {
	out    strings.Builder
	words  strings.Builder // of the open block
	prefix string          // its heading or list marker
	inline int             // how many cells, links or notes are open, in which no block ends
}

func (w *markdownWriter) take() string {
	words := strings.Join(strings.Fields(w.words.String()), " ")
	w.words.Reset()
	return words
}

var blockOpening = pattern(`^(?:[#>+=~:-]|\d+[.)] )`)

func (w *markdownWriter) endBlock() {
	if w.inline > 0 {
		w.words.WriteByte(' ')
		return
	}
	words := w.take()
	if words == "" {
		return
	}
	if opening := blockOpening().FindString(words); len(opening) == 1 {
		words = `\` + words
	}
	w.out.WriteString(w.prefix + words + "\n\n")
	if strings.HasSuffix(w.prefix, "# ") {
		w.prefix = ""
	} else {
		w.prefix = strings.Repeat(" ", len(w.prefix))
	}
}

func (w *markdownWriter) children(parent *html.Node) {
	for n := range parent.ChildNodes() {
		switch n.Type {
		case html.TextNode:
			w.words.WriteString(escapeMarkdown(n.Data))
		case html.ElementNode:
			w.element(n)
		}
	}
}

var markup = pattern("[\\\\`*_\\[\\]<|]|&\\w+;")

func escapeMarkdown(s string) string { return markup().ReplaceAllString(s, `\$0`) }

func (w *markdownWriter) element(n *html.Node) {
	switch name := n.Data; {
	case name == "a" && attribute(n.Attr, "href") != "":
		w.wrap("[", n, "](<"+strings.NewReplacer("<", "%3C", ">", "%3E", "\n", "", "|", "%7C", `\`, "%5C").Replace(attribute(n.Attr, "href"))+">)")
	case name == "sup", raisingStyle().MatchString(attribute(n.Attr, "style")):
		w.wrap("<sup>", n, "</sup>")
	case among(name, " code kbd samp math "), name == "pre" && w.inline > 0, attribute(n.Attr, "class") == "math inline":
		w.words.WriteString("`" + strings.NewReplacer("`", "'", "|", `\|`).Replace(textOf(n)) + "`")
	case name == "pre":
		w.endBlock()
		w.out.WriteString("```\n" + strings.ReplaceAll(textOf(n), "```", "'''") + "\n```\n\n")
	case name == "ol", name == "ul":
		w.list(n)
	case name == "table" && w.inline == 0 && !isLayout(n):
		w.table(n)
	case len(name) == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6':
		w.block(strings.Repeat("#", int(name[1]-'0'))+" ", n)
	case name == "br", name == "hr", among(name, blockTags+"td th caption "):
		w.endBlock()
		if class := attribute(n.Attr, "class"); strings.Contains(class, "csl-entry") || oneNote().MatchString(attribute(n.Attr, "id")) {
			w.wrap("", n, "")
		} else {
			w.children(n)
		}
		w.endBlock()
	default:
		w.children(n)
	}
}

var (
	raisingStyle = pattern(`vertical-align:\s*super`)
	oneNote      = pattern(`^(?:sdfootnote|sdendnote|ftn|edn|fn)\d+$`)
)

func (w *markdownWriter) wrap(opening string, n *html.Node, closing string) {
	if opening == "[" && strings.HasSuffix(w.words.String(), "!") {
		w.words.WriteByte(' ') // or it would be a picture
	}
	w.words.WriteString(opening)
	w.inline++
	w.children(n)
	w.inline--
	w.words.WriteString(closing)
}

func (w *markdownWriter) block(prefix string, n *html.Node) {
	w.endBlock()
	if w.inline == 0 {
		w.prefix = prefix
	}
	w.children(n)
	w.endBlock()
	if w.inline == 0 {
		w.prefix = ""
	}
}

func (w *markdownWriter) list(list *html.Node) {
	number := numberIn(list, "start", 1)
	for n := range list.ChildNodes() {
		if n.Type != html.ElementNode {
			continue
		} else if n.Data != "li" {
			w.element(n)
		} else if number = numberIn(n, "value", number); list.Data == "ol" {
			w.block(fmt.Sprintf("%d. ", number), n)
			number++
		} else {
			w.block("- ", n)
		}
	}
}

func numberIn(n *html.Node, key string, otherwise int) int {
	if number, err := strconv.Atoi(attribute(n.Attr, key)); err == nil && number >= 0 {
		return number
	}
	return otherwise
}

// isLayout reports whether a table lays out the page, and holds no data.
func isLayout(table *html.Node) bool {
	for n := range table.Descendants() {
		if n.Type == html.ElementNode && among(n.Data, " table h1 h2 h3 pre ") {
			return true
		}
	}
	return false
}

func (w *markdownWriter) table(table *html.Node) {
	w.endBlock()
	var rows [][]string
	width := 0
	for n := range table.Descendants() {
		if n.Type == html.ElementNode && n.Data == "caption" {
			w.block("", n)
		} else if n.Type == html.ElementNode && n.Data == "tr" {
			rows = append(rows, w.cells(n))
			width = max(width, len(rows[len(rows)-1]))
		}
	}
	for i, cells := range rows {
		if i == 0 {
			cells = append(cells, make([]string, width-len(cells))...)
		}
		w.out.WriteString("| " + strings.Join(cells, cellSeparator) + " |\n")
		if i == 0 {
			w.out.WriteString(cmp.Or(strings.Repeat("|---", width), "|---") + "|\n")
		}
	}
	w.out.WriteByte('\n')
}

func (w *markdownWriter) cells(row *html.Node) (cells []string) {
	for n := range row.ChildNodes() {
		if n.Type == html.ElementNode {
			w.wrap("", n, "")
			cells = append(cells, w.take())
		}
	}
	return cells
}

func textOf(n *html.Node) string {
	return cmp.Or(strings.TrimSpace(goquery.NewDocumentFromNode(n).Text()), " ")
}
