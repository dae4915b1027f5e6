package extract

import (
	"bytes"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// isJATS reports whether XML is a journal article in JATS, as Europe PMC serves it.
func isJATS(text string) bool {
	if !strings.Contains(text, "<front") {
		return false
	}
	for decoder := jatsDecoder(text); ; {
		token, err := decoder.Token()
		if root, isStart := token.(xml.StartElement); isStart || err != nil {
			return root.Name.Local == "article" || root.Name.Local == "pmc-articleset"
		}
	}
}

func jatsDecoder(text string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

// readJATS returns an article's title, authors, abstract, body and appendices. Its reference
// list and the reviews that follow it are left out, since they are not what the paper says.
func readJATS(text string) (Document, error) {
	var article jatsArticle
	decoder := jatsDecoder(text)
	token, err := decoder.Token()
	for ; err == nil; token, err = decoder.Token() {
		article.add(token)
	}
	page, htmlErr := htmltext.HTML(article.html.Bytes(), htmltext.Options{Selector: goquery.Single("body")})
	if htmlErr != nil && !errors.Is(htmlErr, htmltext.ErrNoMatch) {
		return Document{}, badHTML(htmlErr)
	}
	doc := Document{Title: plain.OneLine(article.title.String()), Text: page.Text}
	if !errors.Is(err, io.EOF) {
		doc.Omit("the article's XML is damaged: " + err.Error())
	} else if !article.hasBody {
		doc.Omit("the article's XML has no body")
	}
	return doc, nil
}

// jatsArticle rewrites JATS as HTML, whose reader knows tables and exponents.
type jatsArticle struct {
	html    bytes.Buffer
	title   strings.Builder
	hasBody bool
	open    []jatsElement
}

type jatsElement struct {
	name, closing string
	// shown says that its text is kept, and dropped that nothing inside it is.
	shown, dropped, isTitle bool
	sections                int
}

func (a *jatsArticle) add(token xml.Token) {
	var parent jatsElement
	if len(a.open) > 0 {
		parent = a.open[len(a.open)-1]
	}
	switch token := token.(type) {
	case xml.StartElement:
		a.open = append(a.open, a.start(token, parent))
	case xml.EndElement:
		a.html.WriteString(parent.closing)
		a.open = a.open[:max(0, len(a.open)-1)]
	case xml.CharData:
		if parent.shown {
			a.html.WriteString(html.EscapeString(string(token)))
		}
		if parent.shown && parent.isTitle {
			a.title.Write(token)
		}
	}
}

func (a *jatsArticle) start(token xml.StartElement, parent jatsElement) jatsElement {
	e := parent
	e.name, e.closing = token.Name.Local, ""
	switch e.name {
	case "ref-list", "sub-article", "response", "object-id", "tex-math", "annotation":
		e.dropped = true
	case "article-title":
		e.isTitle = parent.name == "title-group"
		e.shown = e.shown || e.isTitle
	case "name":
		e.shown = e.shown || parent.name == "contrib"
	case "abstract", "body", "back", "floats-group":
		e.shown, a.hasBody = true, a.hasBody || e.name == "body" && !e.dropped
	case "sec":
		e.sections++
	}
	if e.shown = e.shown && !e.dropped; !e.shown {
		return e
	}
	switch tag := e.htmlTag(parent); {
	case e.name == "abstract":
		a.html.WriteString("<h2>Abstract</h2>")
	case e.name == "xref" && slices.Contains(token.Attr, xml.Attr{Name: xml.Name{Local: "ref-type"}, Value: "bibr"}):
		e.shown, e.dropped = false, true // its number would pass for one of the paper's own
	case e.name == "label" || e.name == "surname" || e.name == "break":
		e.closing = " "
	case tag != "":
		a.html.WriteString("<" + tag)
		for _, attr := range token.Attr {
			if name := attr.Name.Local; name == "colspan" || name == "rowspan" {
				a.html.WriteString(" " + name + `="` + html.EscapeString(attr.Value) + `"`)
			}
		}
		a.html.WriteString(">")
		e.closing = "</" + tag + ">"
	}
	return e
}

// htmlTag returns "" for an element that only its text stands for.
func (e jatsElement) htmlTag(parent jatsElement) string {
	switch e.name {
	case "p", "table", "thead", "tbody", "tr", "th", "td", "sup", "sub":
		return e.name
	case "article-title":
		if e.isTitle {
			return "h1"
		}
	case "title":
		if parent.name == "sec" {
			return "h" + strconv.Itoa(min(1+e.sections, 6))
		}
		return "p"
	case "list":
		return "ul"
	case "list-item":
		return "li"
	case "name", "sec", "body", "back", "fig", "table-wrap", "caption", "disp-formula", "disp-quote", "def-item", "fn":
		return "div"
	}
	return ""
}
