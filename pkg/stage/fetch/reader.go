package fetch

import (
	"context"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/sync/semaphore"

	"github.com/citekit/citekit/pkg/internal/document"
	"github.com/citekit/citekit/pkg/internal/failure"
)

// readingBytes bounds the bodies being read at once, since a parsed page takes
// many times its size. Pages over half of it go through one at a time.
const readingBytes = 4 << 20

// A reader takes the text from bodies, for every transport.
type reader struct {
	selector goquery.Matcher
	room     *semaphore.Weighted
}

func newReader(selector string) (*reader, error) {
	r := &reader{room: semaphore.NewWeighted(readingBytes)}
	if selector == "" {
		return r, nil
	}
	compiled, err := cascadia.Compile(selector)
	if err != nil {
		return nil, failure.New("bad-setting", "--selector cannot be %q: %v", selector, err).
			WithRemedy("use a CSS selector, such as main or 'div.content, #notes'")
	}
	r.selector = compiled
	return r, nil
}

func (r *reader) read(ctx context.Context, body []byte, contentType, url string) (document.Document, error) {
	size := int64(min(len(body), readingBytes))
	if err := r.room.Acquire(ctx, size); err != nil {
		return document.Document{}, err
	}
	defer r.room.Release(size)
	return document.Read(ctx, body, document.Options{ContentType: contentType, URL: url, Selector: r.selector})
}
