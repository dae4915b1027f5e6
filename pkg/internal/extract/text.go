package extract

import (
	"cmp"
	"context"
	"mime"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

func readText(_ context.Context, body []byte, o Options) (Document, error) {
	content, doubt, err := decode(body, withDefaultCharset(o.ContentType))
	return Document{Title: o.fileName(), Text: string(content), Omitted: doubt}, err
}

func readXML(ctx context.Context, body []byte, o Options) (Document, error) {
	doc, err := readText(ctx, body, o)
	if err != nil || !isJATS(doc.Text) {
		return doc, err
	}
	article, err := readJATS(doc.Text)
	article.Title = cmp.Or(article.Title, doc.Title)
	if doc.Omitted != "" {
		article.Omit(doc.Omitted)
	}
	return article, err
}

// withDefaultCharset declares UTF-8 where nothing else is declared. It is the
// default of JSON and XML; windows-1252 is the default of HTML alone.
func withDefaultCharset(contentType string) string {
	if _, parameters, err := mime.ParseMediaType(contentType); err == nil && parameters["charset"] != "" {
		return contentType
	}
	return typePlain + "; charset=utf-8"
}

func readMarkdown(ctx context.Context, body []byte, o Options) (Document, error) {
	doc, err := readText(ctx, body, o)
	doc.Title = cmp.Or(firstHeading(doc.Text), doc.Title)
	return doc, err
}

func firstHeading(text string) string {
	const searchedBytes = 8 << 10
	text = withoutFrontMatter(text)
	if len(text) > searchedBytes {
		text = text[:strings.LastIndexByte(text[:searchedBytes], '\n')+1]
	}
	source := []byte(text)
	for block := markdown.Parse(markdown.CommonMark, source).FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() == ast.KindHeading {
			return plain.OneLine(passage.Plain(string(block.Lines().Value(source))))
		}
	}
	return ""
}

// withoutFrontMatter drops a YAML header, whose last line would otherwise read
// as an underlined heading.
func withoutFrontMatter(text string) string {
	if first, rest, _ := strings.Cut(text, "\n"); strings.TrimSpace(first) == "---" {
		if _, after, closed := strings.Cut(rest, "\n---"); closed {
			return after
		}
	}
	return text
}
