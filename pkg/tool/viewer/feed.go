package viewer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/publish/runtree"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	// batchPause lets lines gather, so that a fast stream leaves time for keys.
	batchPause = 25 * time.Millisecond
	pollPause  = 150 * time.Millisecond
)

// arrival is a line, or why there is none.
type arrival struct {
	line stream.Line
	err  error
}

func (a arrival) addTo(o *runtree.Outline) {
	if a.err != nil {
		o.AddProblem(a.err)
	} else {
		o.Add(a.line)
	}
}

// read hands over each line, broken or not, up to the end or an error of the input.
func (l *library) read(in io.Reader, take func(arrival)) {
	reader := stream.NewReader(in)
	reader.MaxLineBytes, reader.MaxDepth = l.maxLineBytes, l.maxDepth
	for {
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		take(arrival{withoutOriginal(line), err})
		if _, oneLine := errors.AsType[*stream.LineError](err); err != nil && !oneLine {
			return
		}
	}
}

// withoutOriginal saves the memory of a body that is never shown.
func withoutOriginal(line stream.Line) stream.Line {
	if line.Type != stream.TypePage {
		return line
	}
	if original := gjson.GetBytes(line.Raw, "original_base64"); original.Index > 0 {
		line.Raw = bytes.Join([][]byte{line.Raw[:original.Index], line.Raw[original.Index+len(original.Raw):]}, []byte("null"))
	}
	return line
}

func (l *library) readAll(in io.Reader) *runtree.Outline {
	whole := runtree.New()
	l.read(in, func(a arrival) { a.addTo(whole) })
	return whole
}

// feed reads a stream in the background. It never makes the writer wait.
type feed struct {
	isPipe bool
	// stop ends the following of a file. A pipe is read on, and its lines dropped.
	stop       func()
	news, done chan struct{}

	mu      sync.Mutex
	pending []arrival
	torn    bool
}

func (l *library) follow(in io.ReadCloser) *feed {
	ctx, stop := context.WithCancel(context.Background())
	f := &feed{isPipe: true, stop: stop, news: make(chan struct{}, 1), done: make(chan struct{})}
	source := io.Reader(in)
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			f.isPipe, source = false, &growingFile{file: file, stopped: ctx.Done(), limit: l.maxLineBytes, atEnd: f.setTorn}
		}
	}
	go func() {
		defer close(f.done)
		defer in.Close()
		l.read(source, func(a arrival) {
			if ctx.Err() == nil {
				f.change(func() { f.pending, f.torn = append(f.pending, a), false })
			}
		})
	}()
	return f
}

func (f *feed) setTorn(torn bool) {
	if torn != f.torn { // only this goroutine writes it
		f.change(func() { f.torn = torn })
	}
}

func (f *feed) change(apply func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	apply()
	select {
	case f.news <- struct{}{}:
	default:
	}
}

// batch is what a feed has read since the last one.
type batch struct {
	from       *feed
	arrivals   []arrival
	torn, last bool
}

// next waits for a batch.
func (f *feed) next() tea.Msg {
	b := batch{from: f}
	select {
	case <-f.news:
		time.Sleep(batchPause)
	case <-f.done:
		b.last = true
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	b.arrivals, b.torn, f.pending = f.pending, f.torn, nil
	return b
}
