// Package pdfium turns a PDF into Markdown. Only cite-pdf imports it; other
// commands reach it through package pdf.
//
// # Method
//
// PDFium, compiled to WebAssembly, gives each page's glyphs in the order they
// are drawn. Those that a reader cannot see are dropped. The rest are gathered
// into lines by position, and the lines into paragraphs by spacing and size.
// Each page is then written as HTML for package htmltext, so that exponents,
// footnote marks and links are spelled as in any other capture.
//
// # Format
//
// A page starts with the heading "## Page N". A paragraph that runs over the
// break stays whole, with "[](#page=N)" where the new page starts: the quote
// check drops links, so a quote can cross it (TestPageBreak).
//
// # Promises
//
// PDFium sees no file, no network and no terminal, and each document gets a
// fresh instance, bounded in time and memory (TestHostile). Nothing is compiled
// until the first document arrives.
package pdfium

import (
	"context"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/extract/pdf"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// Read returns the document in body.
func Read(ctx context.Context, body []byte) (pdf.Document, error) {
	return read(ctx, body, timeouts{page: 30 * time.Second, document: 5 * time.Minute})
}

func read(ctx context.Context, body []byte, p timeouts) (pdf.Document, error) {
	var f file
	if err := withSandbox(ctx, p, func(s *sandbox) error { return f.load(s, body) }); err != nil {
		return pdf.Document{}, err
	}
	doc := pdf.Document{Title: plain.OneLine(f.title), Created: parseDate(f.created)}
	hasText := false
	for _, page := range f.pages {
		hasText = hasText || len(page.lines) > 0
		if page.unread {
			doc.Unread = append(doc.Unread, page.number)
		} else if page.garbled {
			doc.Garbled = append(doc.Garbled, page.number)
		}
	}
	if !hasText {
		return pdf.Document{}, pdf.ErrNoText
	}
	var err error
	doc.Text, err = markdown(f.pages)
	return doc, err
}

// parseDate reads the start of a PDF date, such as "D:20240131120000Z".
func parseDate(date string) string {
	const layout = "20060102"
	date = strings.TrimPrefix(date, "D:")
	at, err := time.Parse(layout, date[:min(len(date), len(layout))])
	if err != nil || at.Unix() == 0 { // reproducible builds write the epoch
		return ""
	}
	return at.Format(time.DateOnly)
}
