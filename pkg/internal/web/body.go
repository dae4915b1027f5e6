package web

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

const (
	acceptedEncodings = "gzip, br, zstd"
	maxEncodings      = 2       // a proxy may compress again; more is only a way to spend memory
	maxZstdWindow     = 8 << 20 // RFC 9659

	// downloadMemoryBytes is the memory for bodies on their way in. The rest wait on disk.
	downloadMemoryBytes = 16 << 20
	// maxDecompressors bounds the brotli and zstd decoders, whose windows run to megabytes.
	maxDecompressors = 2
)

// readBody reads a response's body into c.body, and reports whether it ended early.
func (c *redirectChain) readBody(answer *http.Response) (cutOff bool, err error) {
	if answer.StatusCode >= http.StatusMultipleChoices {
		// The status is the news, so a broken body must not hide it.
		_ = c.receive(answer, errorBodyBytes)
		return false, nil
	}
	if c.request.Stream != nil {
		return false, c.stream(answer)
	}
	err = c.receive(answer, c.request.Truncate)
	if err == nil && answer.StatusCode == http.StatusPartialContent {
		err = io.ErrUnexpectedEOF // no range was asked for
	}
	if err != nil && (!c.request.KeepCutOff || !isConnectionLost(err)) {
		return false, bodyFailure(err, answer.StatusCode)
	}
	return err != nil, nil
}

// receive takes the whole body, or its start if truncate is set.
func (c *redirectChain) receive(answer *http.Response, truncate int64) error {
	c.body.Close()
	var source io.Reader = answer.Body
	if encodings := encodingsOf(answer); strings.Contains(encodings, "br") || strings.Contains(encodings, "zstd") {
		// A decoder starts only when its input is here, so no server can keep one waiting.
		most := max(c.client.limits.Page, c.client.limits.Document)
		packed, broken := c.client.downloads.Read(&boundedReader{answer.Body, most, most, "--max-bytes and --max-document-bytes"}, -1)
		end := cmp.Or(broken, io.EOF) // which the decoder meets after what did arrive
		defer packed.Close()
		c.client.decompressors <- struct{}{}
		defer func() { <-c.client.decompressors }()
		source = io.MultiReader(packed.Reader(), errorReader{end})
	}
	content, length, err := decode(answer, source)
	switch {
	case err != nil:
	case truncate > 0:
		content, length = io.LimitReader(content, truncate), min(length, truncate)
	default:
		content, err = c.client.limits.bound(content, length)
	}
	if err == nil {
		c.body, err = c.client.downloads.Read(content, length)
	}
	return err
}

type errorReader struct{ err error }

func (e errorReader) Read([]byte) (int, error) { return 0, e.err }

// load gives the chain's last response its body.
func (c *redirectChain) load(ctx context.Context, response *Response) (*Response, error) {
	if c.request.Admit != nil {
		if err := c.request.Admit(ctx, c.body.Len()); err != nil {
			return nil, err
		}
	}
	body, err := c.body.Take()
	if err != nil {
		return nil, err
	}
	response.Body = body
	return response, nil
}

func encodingsOf(answer *http.Response) string {
	return strings.ToLower(strings.Join(answer.Header.Values("Content-Encoding"), ","))
}

// decode undoes the content encodings. The length is -1 when it is not known.
// Like a browser, it passes over a name that it does not know.
func decode(answer *http.Response, body io.Reader) (content io.Reader, length int64, err error) {
	header := encodingsOf(answer)
	if header == "" || header == "identity" {
		return body, answer.ContentLength, nil
	}
	encodings := strings.Split(header, ",")
	if len(encodings) > maxEncodings {
		return nil, 0, errors.New("too many content encodings")
	}
	buffered := bufio.NewReader(body)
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
	case isConnectionLost(err):
		failed = failure.New("cut-off", "the body ends before it is complete").
			WithRemedy("try again, or pass --keep-suspect to keep what arrived")
	default:
		failed = failure.New("bad-response", "the body cannot be decoded: %v", err).
			WithRemedy("try again, or save the page from a browser and pass FILE --as URL")
	}
	failed.Status = status
	return failed
}
