package citations

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/citekit/citekit/pkg/internal/extract"
	"github.com/citekit/citekit/pkg/internal/extract/htmltext"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
)

// Limits on the size of a report.
const (
	MaxBytes     = 64 << 20 // of any file
	maxTextBytes = 16 << 20
)

// Format is how a document's text was laid out.
type Format int

// The formats.
const (
	Markdown Format = iota
	Plain
	PDF
)

// Document is a report as Markdown.
type Document struct {
	Text   string
	Title  string // from the file's metadata
	Format Format
}

// Load returns the document in a file's bytes. What is wrong with them is a [*failure.Error].
func Load(ctx context.Context, name string, data []byte) (doc Document, err error) {
	if len(data) > MaxBytes {
		return doc, tooLarge(name, MaxBytes)
	}
	switch extension := filepath.Ext(name); {
	case bytes.HasPrefix(data, []byte("%PDF-")):
		doc, err = convert(ctx, name, data, PDF)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) && bytes.Contains(data, []byte("word/document.xml")):
		doc, err = convert(ctx, name, data, Markdown)
	case inWordList(extension, " .html .htm .xhtml ") || opensAsHTML().Match(data):
		doc, err = loadHTML(name, data)
	default:
		doc, err = loadText(name, extension, data)
	}
	switch {
	case err != nil:
		return doc, err
	case len(doc.Text) > maxTextBytes:
		return doc, tooLarge("the text of "+name, maxTextBytes)
	case strings.TrimSpace(doc.Text) == "":
		return doc, failure.New("empty-report", "%s has no text", name).WithRemedy("export the report again")
	}
	doc.Text = textfile.WithLF(doc.Text) // its lines are those that claims are numbered by
	// Markup that is read as plain text could hide a citation.
	source, _ := blankNonProse(doc)
	if line := markdown.LinePastBound(markdown.Citations, source); line > 0 {
		return doc, failure.New("document-too-complex", "%s:%d: too much markup in one paragraph", name, line).
			WithRemedy("break it up with blank lines")
	}
	return doc, nil
}

func tooLarge(what string, limit int) error {
	return failure.New("file-too-large", "%s is over the limit of %d MiB", what, limit>>20).WithRemedy("split it")
}

func convert(ctx context.Context, name string, data []byte, format Format) (Document, error) {
	found, err := extract.Read(ctx, data, extract.Options{})
	if extract.IsNotInstalled(err) {
		return Document{}, fmt.Errorf("%s: %w", name, err) // the report is not at fault
	} else if err != nil {
		failed := failure.Record("", err)
		return Document{}, failure.New(failed.Reason, "%s: %s", name, failed.Message).WithRemedy("export the report again, as Markdown if you can")
	}
	return Document{Text: found.Text, Title: found.Title, Format: format}, nil
}

var opensAsHTML = pattern(`(?i)\A\x{feff}?\s*(?:<\?xml[^>]*>\s*|<!--[^>]*-->\s*)*<(?:!doctype html|html|head|body|meta)\b`)

// loadHTML converts the whole page. Its main content alone would lack the
// links within the page and the list of references.
func loadHTML(name string, data []byte) (Document, error) {
	var page htmltext.Page
	encoding, _, _ := charset.DetermineEncoding(data, "")
	source, err := encoding.NewDecoder().Bytes(data)
	if err == nil {
		page, err = htmltext.HTML(source, htmltext.Options{WholePage: true})
	}
	if err != nil {
		return Document{}, failure.New("bad-report", "%s: %v", name, err).WithRemedy("export the report as Markdown")
	}
	return Document{Text: page.Text, Title: page.Title}, nil
}

func loadText(name, extension string, data []byte) (Document, error) {
	content, problem := textfile.Decode(data)
	if problem != nil {
		return Document{}, failure.New("bad-report", "%s", problem.In(name)).
			WithRemedy("a report is Markdown, plain text, HTML, DOCX or PDF")
	}
	if converted, isAnswer, err := loadAnswer(name, content); isAnswer {
		return Document{Text: converted}, err
	}
	if inWordList(extension, " .txt .text ") {
		return Document{Text: content, Format: Plain}, nil
	}
	return Document{Text: content}, nil
}
