package web

import (
	"bufio"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/citekit/citekit/pkg/internal/failure"
)

const (
	acceptedEncodings = "gzip, br, zstd"
	maxEncodings      = 2       // a proxy may compress again; more is only a way to spend memory
	maxZstdWindow     = 8 << 20 // RFC 9659
)

func (c *chain) readBody(answer *http.Response) (body []byte, cutOff bool, err error) {
	if answer.StatusCode >= http.StatusMultipleChoices {
		// The status is the news, so a broken body must not hide it.
		start, _ := readStart(answer, errorBodyBytes)
		return start, false, nil
	}
	if c.request.Truncate > 0 {
		body, err = readStart(answer, c.request.Truncate)
	} else {
		body, err = readWhole(answer, c.client.limits)
	}
	if err == nil && answer.StatusCode == http.StatusPartialContent {
		err = io.ErrUnexpectedEOF // no range was asked for
	}
	if err != nil && (!c.request.KeepCutOff || !isDropped(err)) {
		return nil, false, bodyFailure(err, answer.StatusCode)
	}
	return body, err != nil, nil
}

func readStart(answer *http.Response, size int64) ([]byte, error) {
	content, _, err := decode(answer)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(content, size))
}

func readWhole(answer *http.Response, limits Limits) ([]byte, error) {
	content, length, err := decode(answer)
	if err != nil {
		return nil, err
	}
	return limits.Read(content, length)
}

// decode undoes the content encodings. The length is -1 when it is not known.
// Like a browser, it passes over a name that it does not know.
func decode(answer *http.Response) (content io.Reader, length int64, err error) {
	header := strings.ToLower(strings.Join(answer.Header.Values("Content-Encoding"), ","))
	if header == "" || header == "identity" {
		return answer.Body, answer.ContentLength, nil
	}
	encodings := strings.Split(header, ",")
	if len(encodings) > maxEncodings {
		return nil, 0, errors.New("too many content encodings")
	}
	buffered := bufio.NewReader(answer.Body)
	if _, err := buffered.Peek(1); errors.Is(err, io.EOF) {
		return buffered, 0, nil
	}
	content = buffered
	for _, encoding := range slices.Backward(encodings) {
		if content, err = decoder(strings.TrimSpace(encoding), content); err != nil {
			return nil, 0, err
		}
	}
	return content, -1, nil
}

// decoder returns a reader that needs no closing: none starts a goroutine.
func decoder(encoding string, r io.Reader) (io.Reader, error) {
	switch encoding {
	case "gzip", "x-gzip":
		return gzip.NewReader(r)
	case "deflate":
		return zlib.NewReader(r)
	case "br":
		return brotli.NewReader(r), nil
	case "zstd":
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	}
	return r, nil
}

func bodyFailure(err error, status int) error {
	failed, known := errors.AsType[*failure.Error](err)
	switch {
	case known:
	case isDropped(err):
		failed = failure.New("cut-off", "the body ends before it is complete").
			WithRemedy("try again, or pass --keep-suspect to keep what arrived")
	default:
		failed = failure.New("bad-response", "the body cannot be decoded: %v", err).
			WithRemedy("try again, or save the page from a browser and pass FILE --as URL")
	}
	failed.Status = status
	return failed
}
