package pandoc

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// A writer turns pandoc's tree into pieces of Markdown. Pandoc's own writer would
// not say which words are the report's, and those are what finds a line.
type writer struct {
	pieces    []piece
	notes     strings.Builder
	noteCount int
	inNote    bool
}

func (w *writer) markup(text string) { w.pieces = append(w.pieces, piece{markdown: text}) }

func (w *writer) words(text string) {
	if n := len(w.pieces); n > 0 && strings.HasPrefix(text, "(") && strings.HasSuffix(w.pieces[n-1].markdown, "]") {
		w.markup(" ") // or the mark before it would be a link
	}
	w.pieces = append(w.pieces, piece{markdown: markdown.EscapeInline(text), words: text})
}

func (w *writer) open(prefix string) {
	w.pieces = append(w.pieces, piece{kind: blockStart, markdown: prefix})
}

// blocks writes paragraphs that each open with prefix.
func (w *writer) blocks(list gjson.Result, prefix string) {
	for _, block := range list.Array() {
		switch c := block.Get("c"); block.Get("t").Str {
		case "Para", "Plain":
			w.open(prefix)
			w.inlines(c)
		case "Header":
			w.open(strings.Repeat("#", int(min(max(c.Get("0").Int(), 1), 6))) + " ")
			w.inlines(c.Get("2"))
		case "LineBlock":
			w.open(prefix)
			for _, line := range c.Array() {
				w.inlines(line)
				w.markup(" ")
			}
		case "BlockQuote":
			if strings.Contains(c.Raw, `"t":"Header"`) {
				w.blocks(c, prefix)
			} else {
				w.blocks(c, "> ")
			}
		case "BulletList":
			for _, item := range c.Array() {
				w.blocks(item, "- ")
			}
		case "OrderedList":
			for i, item := range c.Get("1").Array() {
				w.blocks(item, fmt.Sprintf("%d. ", int(c.Get("0.0").Int())+i))
			}
		case "DefinitionList":
			w.definitions(c)
		case "Div":
			if !hasClass(c, "code") { // a notebook's cell, with its output
				w.blocks(c.Get("1"), prefix)
			}
		case "Figure":
			w.blocks(c.Get("1.1"), prefix)
			w.blocks(c.Get("2"), prefix)
		case "Table":
			w.table(c)
		case "RawBlock":
			if w.inNote {
				w.raw(c)
			}
		}
	}
}

func hasClass(content gjson.Result, class string) bool {
	return content.Get(`0.1.#(=="` + class + `")`).Exists()
}

func (w *writer) definitions(list gjson.Result) {
	for _, item := range list.Array() {
		if label := item.Get("0.0.c"); hasClass(label, "citation-label") {
			fmt.Fprintf(&w.notes, "\n\n[^%s]: %s", markdown.EscapeInline(label.Get("0.0").Str), w.oneLine(item.Get("1.0")))
			continue
		}
		w.open("")
		w.inlines(item.Get("0"))
		for _, definition := range item.Get("1").Array() {
			w.blocks(definition, "")
		}
	}
}

func (w *writer) table(c gjson.Result) {
	rows := c.Get("3.1").Array()
	for _, body := range c.Get("4").Array() {
		rows = append(append(rows, body.Get("2").Array()...), body.Get("3").Array()...)
	}
	for _, row := range append(rows, c.Get("5.1").Array()...) {
		w.open("| ")
		for _, cell := range row.Get("1").Array() {
			first := len(w.pieces)
			w.blocks(cell.Get("4"), "")
			for i := first; i < len(w.pieces); i++ {
				if w.pieces[i].kind != content {
					w.pieces[i] = piece{markdown: " "}
				}
			}
			w.markup(" | ")
		}
	}
	w.blocks(c.Get("1.1"), "")
}

// oneLine returns the Markdown of a note.
func (w *writer) oneLine(blocks gjson.Result) string {
	note := writer{inNote: true}
	note.blocks(blocks, "")
	var text strings.Builder
	for _, p := range note.pieces {
		if p.kind != content {
			p.markdown = " "
		}
		text.WriteString(p.markdown)
	}
	return plain.OneLine(text.String())
}

func (w *writer) inlines(list gjson.Result) {
	for _, inline := range list.Array() {
		switch c := inline.Get("c"); inline.Get("t").Str {
		case "Str":
			w.words(c.Str)
		case "Space", "SoftBreak", "LineBreak":
			w.pieces = append(w.pieces, piece{kind: space})
		case "Emph", "Strong", "Underline", "SmallCaps", "Subscript":
			w.inlines(c)
		case "Superscript":
			w.between("<sup>", c, "</sup>")
		case "Quoted":
			if c.Get("0.t").Str == "SingleQuote" {
				w.between("‘", c.Get("1"), "’")
			} else {
				w.between("“", c.Get("1"), "”")
			}
		case "Span":
			w.inlines(c.Get("1"))
		case "Code":
			w.code(c)
		case "Math":
			w.math(plain.OneLine(c.Get("1").Str))
		case "Link":
			w.link(c)
		case "Cite":
			for _, citation := range c.Get("0").Array() {
				w.cite(citation.Get("citationId").Str, citation.Get("citationMode.t").Str == "AuthorInText")
			}
		case "Note":
			w.note(c)
		case "RawInline":
			w.raw(c)
		}
	}
}

func (w *writer) between(opener string, inlines gjson.Result, closer string) {
	w.markup(opener)
	w.inlines(inlines)
	w.markup(closer)
}

func (w *writer) cite(key string, inSentence bool) {
	if key = strings.TrimSpace(key); inSentence {
		w.pieces = append(w.pieces, piece{markdown: "@{" + key + "}", words: key})
	} else if key != "*" {
		w.markup("[@{" + key + "}]")
	}
}

func (w *writer) code(c gjson.Result) {
	role := c.Get(`0.2.#(0=="role").1`).Str
	if !strings.HasPrefix(role, "cite") {
		w.markup(markdown.CodeSpan(plain.OneLine(c.Get("1").Str)))
		return
	}
	for key := range strings.SplitSeq(c.Get("1").Str, ",") {
		w.cite(key, role == "cite-t")
	}
}

var (
	texFigure  = lazyregexp.New(`^[-+]?[\d.,]+ ?%?$`)
	texSpacing = strings.NewReplacer(`\%`, "%", "{,}", ",", `\,`, "")
)

// math writes a mere number as text, so that it is compared with the source.
func (w *writer) math(tex string) {
	if figure := texSpacing.Replace(tex); texFigure().MatchString(figure) {
		w.words(figure)
	} else {
		w.markup("$" + markdown.EscapeInline(tex) + "$")
	}
}

func (w *writer) link(c gjson.Result) {
	switch target := c.Get("2.0").Str; {
	case hasClass(c, "citation"):
		w.markup("[^" + markdown.EscapeInline(strings.TrimPrefix(target, "#")) + "]")
	case strings.HasPrefix(target, "cite:"): // org-ref
		for _, key := range strings.FieldsFunc(target[len("cite:"):], func(r rune) bool { return strings.ContainsRune("&,;", r) }) {
			w.cite(key, false)
		}
	case hasClass(c, "wikilink"), c.Get("2.1").Str == "wikilink", strings.HasPrefix(target, "#"):
		if !strings.HasPrefix(target, "Category:") {
			w.inlines(c.Get("1"))
		}
	case urls.IsWeb(target) && c.Get("1.0.c").Str == target:
		w.markup("<" + markdown.AutolinkTarget(target) + ">")
	default:
		w.between("[", c.Get("1"), "]("+markdown.Destination(target)+")")
	}
}

var onlyKeys = lazyregexp.New(`^(?:\[@\{[^{}]+\}\][ .]*)+$`)

func (w *writer) note(blocks gjson.Result) {
	if text := w.oneLine(blocks); w.inNote || onlyKeys().MatchString(text) {
		w.markup(strings.TrimRight(text, " ."))
	} else {
		w.noteCount++
		w.markup(fmt.Sprintf("[^%d]", w.noteCount))
		fmt.Fprintf(&w.notes, "\n\n[^%d]: %s", w.noteCount, text)
	}
}

func (w *writer) raw(c gjson.Result) {
	if c.Get("0").Str == "mediawiki" {
		w.template(c.Get("1").Str)
	}
}
