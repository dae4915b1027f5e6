package web

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"
)

// limitTime returns the context of one try. A stream's time starts again with each read.
func (c *redirectChain) limitTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.request.Stream == nil {
		return context.WithTimeout(ctx, c.client.timeout)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	c.silence = time.AfterFunc(c.client.timeout, func() { cancel(context.DeadlineExceeded) })
	return ctx, func() {
		c.silence.Stop()
		cancel(nil)
	}
}

// stream hands a successful body to [Request.Stream], and leaves the response an empty one.
func (c *redirectChain) stream(answer *http.Response) (err error) {
	c.body.Close()
	if c.body, err = c.client.downloads.Read(strings.NewReader(""), 0); err != nil {
		return err
	}
	content, _, err := decode(answer, &timedReader{answer.Body, c.silence, c.client.timeout})
	if err != nil {
		return err
	}
	return c.request.Stream(answer.StatusCode, answer.Header, content)
}

// A timedReader restarts a timer at each read.
type timedReader struct {
	source io.Reader
	timer  *time.Timer
	limit  time.Duration
}

func (t *timedReader) Read(p []byte) (int, error) {
	t.timer.Reset(t.limit)
	return t.source.Read(p)
}
