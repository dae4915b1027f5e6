package fetch

import (
	"bytes"
	"context"
	"runtime"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/sync/semaphore"

	"github.com/citekit/citekit/pkg/internal/extract"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// readingBytes bounds the memory of the pages that are being parsed.
const readingBytes = 48 << 20

// memoryToRead is about what a body takes once parsed: mostly nodes, if it is markup.
func memoryToRead(body []byte) int64 {
	return 8*int64(len(body)) + 300*int64(bytes.Count(body, []byte("<")))
}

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

func (r *reader) read(ctx context.Context, body []byte, contentType, url string) (extract.Document, error) {
	needed := memoryToRead(body)
	// More pages at once than cores would only push one another out of the cache.
	size := min(max(needed, readingBytes/int64(runtime.GOMAXPROCS(0)+1)), readingBytes)
	if err := r.room.Acquire(ctx, size); err != nil {
		return extract.Document{}, err
	}
	defer r.room.Release(size)
	if len(body) > largePage && size == readingBytes {
		defer allowMemory(needed)()
	}
	return extract.Read(ctx, body, extract.Options{ContentType: contentType, URL: url, Selector: r.selector})
}
