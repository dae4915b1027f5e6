// Package original looks for quotes in the bytes that a capture was made from.
package original

import (
	"cmp"
	"context"
	"errors"
	"mime"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/extract"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/quote"
)

// Original is a kept body. It is read when first needed.
type Original struct {
	// visible is all the text of an HTML page, and extracted what a fetch takes
	// from any body. Each is made when first needed.
	visible, extracted func() (quote.Text, error)

	// VisibleText returns all that a reader saw of an HTML page, or "" for another kind.
	VisibleText func() (string, error)
}

// Open returns the original of an entry, which may be nil or name none.
func Open(tree corpus.Tree, entry *ledger.Entry) Original {
	body := sync.OnceValues(func() ([]byte, error) { return readVerified(tree, entry) })
	reading := func(read func([]byte, extract.Options) (string, error)) func() (string, error) {
		return sync.OnceValues(func() (string, error) {
			data, err := body()
			if err != nil {
				return "", err
			}
			return read(data, extract.Options{ContentType: contentTypeOf(entry), URL: entry.URL})
		})
	}
	visible := reading(extract.VisibleText)
	return Original{VisibleText: visible, visible: prepareOnce(visible), extracted: prepareOnce(reading(extractedText))}
}

func extractedText(body []byte, options extract.Options) (string, error) {
	read, err := extract.Read(context.Background(), body, options)
	// A capture of a JATS article may hold its XML, or its prose.
	if strings.HasSuffix(read.ContentType, "/xml") && read.Text != string(body) {
		read.Text += "\n\n" + string(body)
	}
	return read.Text, err
}

func prepareOnce(read func() (string, error)) func() (quote.Text, error) {
	return sync.OnceValues(func() (quote.Text, error) {
		text, err := read()
		return quote.Prepare(text), err
	})
}

// readVerified reads the original and checks its hash, so that an edited one cannot
// confirm a quote.
func readVerified(tree corpus.Tree, entry *ledger.Entry) ([]byte, error) {
	const largest = 256 << 20
	if entry == nil || entry.Source == "" {
		return nil, errors.New("no original was kept, as happens under --no-original or when it holds a credential that cannot be overwritten")
	}
	text, err := corpus.ReadFile(tree, entry.Source, largest)
	if err == nil && digest.Of(text) != entry.SourceSHA256 {
		err = errors.New("the original has changed since it was recorded")
	}
	return []byte(text), err
}

// contentTypeOf returns the type and charset of an entry's original. Old entries
// name neither, and their originals are all HTML in UTF-8.
func contentTypeOf(entry *ledger.Entry) string {
	if entry.Charset == "" {
		return cmp.Or(entry.ContentType, "text/html; charset=utf-8")
	}
	return mime.FormatMediaType(entry.ContentType, map[string]string{"charset": entry.Charset})
}

// Shows looks for the quote anywhere that a reader of the page could see it.
func (o Original) Shows(q quote.Quote) quote.Match {
	text, err := o.visible()
	if err != nil {
		return quote.Match{}
	}
	return text.Find(q)
}

// Confirms reports whether the original holds the quote. It looks in both
// readings, since a selector or another version of the extractor
// may have taken another part of the page.
func (o Original) Confirms(q quote.Quote) (bool, error) {
	text, err := o.extracted()
	if err == nil && text.Find(q).Found || o.Shows(q).Found {
		return true, nil
	}
	return false, err
}
