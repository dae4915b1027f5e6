package web

import (
	"bytes"
	"errors"
	"io"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Limits are the largest bodies, in bytes after decoding.
type Limits struct {
	Page     int64
	Document int64 // a PDF or a DOCX
}

// LimitsOf returns the limits that the settings give.
func LimitsOf(s *settings.Values) Limits {
	return Limits{Page: s.MaxBytes, Document: s.MaxDocumentBytes}
}

const (
	pdfMagic = "%PDF"
	zipMagic = "PK\x03\x04"
)

// Read reads all of r, or fails as soon as it is known to be too large. length
// is what r claims to hold, or -1. The first bytes pick the limit, since a
// content type is often wrong. If r breaks, what it gave comes with the error.
func (l Limits) Read(r io.Reader, length int64) ([]byte, error) {
	bounded, err := l.bound(r, length)
	if err != nil {
		return nil, err
	}
	body := bytes.NewBuffer(make([]byte, 0, max(length, 0)+bytes.MinRead))
	if _, err = body.ReadFrom(bounded); bounded.left < 0 {
		return nil, err
	}
	return body.Bytes(), err
}

// bound returns a reader of r that fails once it has passed its limit.
func (l Limits) bound(r io.Reader, length int64) (*boundedReader, error) {
	var start bytes.Buffer
	if _, err := io.CopyN(&start, r, int64(len(pdfMagic))); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	b := &boundedReader{limit: l.Page, flag: "--max-bytes"}
	if magic := start.String(); magic == pdfMagic || magic == zipMagic {
		b.limit, b.flag = l.Document, "--max-document-bytes"
	}
	if b.source, b.left = io.MultiReader(&start, r), b.limit; length > b.limit {
		return nil, b.tooLarge()
	}
	return b, nil
}

type boundedReader struct {
	source      io.Reader
	limit, left int64
	flag        string
}

func (b *boundedReader) Read(p []byte) (int, error) {
	n, err := b.source.Read(p)
	if b.left -= int64(n); b.left < 0 {
		return 0, b.tooLarge()
	}
	return n, err
}

func (b *boundedReader) tooLarge() error {
	return failure.New("page-too-large", "the body is over the limit of %d bytes", b.limit).
		WithRemedy("raise %s, or cite a smaller page", b.flag)
}
