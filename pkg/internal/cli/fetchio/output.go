package fetchio

import (
	"bytes"
	"sync"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/spill"
	"github.com/citekit/citekit/pkg/stream"
)

// A Result writes one record. Encoding waits until its turn, so that behind a
// slow reader only one page is held in its larger, encoded form.
type Result func() error

const bufferMemoryBytes = 8 << 20

// Output writes results one at a time: as they come or, with --keep-order, in
// the order of their reservations.
type Output struct {
	out   *command.Output
	abort func(error)
	// window has a token for each place that is reserved and not yet written.
	// It is nil when order does not matter.
	window chan struct{}
	// buffers holds the lines that wait for their turn, on disk once memory is full.
	buffers *spill.Pool

	mu      sync.Mutex
	waiting []*Result // oldest first; nil until delivered
}

// NewOutput returns the output of a stage that works on jobs pages at once.
// A write that fails calls abort.
func NewOutput(call *command.Call, jobs int, abort func(error)) *Output {
	o := &Output{out: call.Out, abort: abort}
	if call.Settings.KeepOrder {
		o.window = make(chan struct{}, 2*jobs)
		o.buffers = spill.NewPool(bufferMemoryBytes)
	}
	return o
}

// Pass writes a line that the stage does not act on.
func (o *Output) Pass(line stream.Line) {
	if o.window == nil {
		o.abortOnError(o.out.Pass(line)) // reading flushes it, before any wait
		return
	}
	deliver := o.Reserve()
	deliver(o.buffer(line))
}

// Page returns the result that writes a page in place of line.
func (o *Output) Page(line stream.Line, page stream.Page) Result {
	if o.window == nil {
		return func() error { return o.out.Replace(line, page) }
	}
	encoded, err := line.Replace(page)
	if err != nil {
		return func() error { return err }
	}
	return o.buffer(encoded)
}

func (o *Output) buffer(line stream.Line) Result {
	raw, err := o.buffers.Read(bytes.NewReader(line.Raw), int64(len(line.Raw)))
	line.Raw = nil
	return func() error {
		defer raw.Close()
		if err == nil {
			line.Raw, err = raw.Take()
		}
		if err != nil {
			return err
		}
		return o.out.Pass(line)
	}
}

// Reserve takes the next place, and returns the function that fills it.
func (o *Output) Reserve() (deliver func(Result)) {
	if o.window == nil {
		return o.writeNow
	}
	o.window <- struct{}{}
	place := new(Result)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = append(o.waiting, place)
	return func(r Result) { o.writeInTurn(place, r) }
}

func (o *Output) writeNow(write Result) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.abortOnError(write())
	o.abortOnError(o.out.Flush())
}

func (o *Output) writeInTurn(place *Result, r Result) {
	o.mu.Lock()
	defer o.mu.Unlock()
	*place = r
	for len(o.waiting) > 0 && *o.waiting[0] != nil {
		o.abortOnError((*o.waiting[0])())
		o.waiting[0], o.waiting = nil, o.waiting[1:]
		<-o.window
	}
	o.abortOnError(o.out.Flush())
}

func (o *Output) abortOnError(err error) {
	if err != nil {
		o.abort(err)
	}
}
