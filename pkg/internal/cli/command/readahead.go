package command

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

// EachPrepared is [Call.Each] on two cores. One reads a little ahead and calls
// prepare, which must share nothing with handle; the other calls handle, in order.
func EachPrepared[T any](ctx context.Context, c *Call, prepare func(stream.Line) T, handle func(stream.Line, T) error) error {
	if len(c.Args) > 0 || !StdinIsData() {
		return c.Each(ctx, func(line stream.Line) error { return handle(line, prepare(line)) })
	}
	ahead := &readAhead[T]{batches: make(chan []prepared[T], 4), done: make(chan struct{})}
	defer close(ahead.done)
	go ahead.run(c.newReader(ahead), prepare)
	for {
		if len(ahead.batches) == 0 {
			if err := c.Out.Flush(); err != nil {
				return err
			}
		}
		began := time.Now()
		batch := <-ahead.batches
		c.waited.Add(int64(time.Since(began)))
		for _, item := range batch {
			if errors.Is(item.err, io.EOF) {
				return nil
			}
			if item.err == nil {
				item.err = handle(item.line, item.value)
			}
			if err := c.reportBadLine(item.line, item.err); err != nil {
				return err
			}
		}
	}
}

type prepared[T any] struct {
	line  stream.Line
	value T
	err   error
}

// readAhead is standard input. It hands over the lines so far before any read,
// since that read may wait.
type readAhead[T any] struct {
	batch   []prepared[T]
	batches chan []prepared[T]
	done    chan struct{}
}

func (r *readAhead[T]) run(reader *stream.Reader, prepare func(stream.Line) T) {
	for {
		line, err := reader.Read()
		item := prepared[T]{line: line, err: err}
		if err == nil {
			item.value = prepare(line)
		}
		r.batch = append(r.batch, item)
		if _, bad := errors.AsType[*stream.LineError](err); err != nil && !bad {
			r.sendBatch()
			return
		}
	}
}

func (r *readAhead[T]) Read(p []byte) (int, error) {
	if len(r.batch) > 0 && !r.sendBatch() {
		return 0, io.ErrClosedPipe
	}
	return os.Stdin.Read(p)
}

// sendBatch passes the lines read so far to the handler. It returns false if the
// handler has stopped.
func (r *readAhead[T]) sendBatch() bool {
	select {
	case r.batches <- r.batch:
		r.batch = make([]prepared[T], 0, len(r.batch))
		return true
	case <-r.done:
		return false
	}
}
