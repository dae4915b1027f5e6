package web

import (
	"bytes"
	"errors"
	"io"

	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/settings"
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
	var body bytes.Buffer
	if _, err := io.CopyN(&body, r, int64(len(pdfMagic))); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	limit, flag := l.Page, "--max-bytes"
	if magic := body.String(); magic == pdfMagic || magic == zipMagic {
		limit, flag = l.Document, "--max-document-bytes"
	}
	if length <= limit && int64(body.Len()) <= limit {
		body.Grow(int(max(length, 0)) + bytes.MinRead)
		if _, err := body.ReadFrom(io.LimitReader(r, limit-int64(body.Len())+1)); err != nil {
			return body.Bytes(), err
		}
	}
	if max(length, int64(body.Len())) > limit {
		return nil, failure.New("page-too-large", "the body is over the limit of %d bytes", limit).
			WithRemedy("raise %s, or cite a smaller page", flag)
	}
	return body.Bytes(), nil
}
