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

// lineResult is a line, or why there is none.
type lineResult struct {
	line stream.Line
	err  error
}

func (a lineResult) addTo(o *runtree.Tree) {
	if a.err != nil {
		o.AddProblem(a.err)
	} else {
		o.Add(a.line)
	}
}

// read hands over each line, broken or not, up to the end or an error of the input.
func (l *store) read(in io.Reader, take func(lineResult)) {
	reader := stream.NewReader(in)
	reader.MaxLineBytes, reader.MaxDepth = l.maxLineBytes, l.maxDepth
	for {
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		take(lineResult{withoutOriginal(line), err})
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

func (l *store) readAll(in io.Reader) *runtree.Tree {
	whole := runtree.New()
	l.read(in, func(a lineResult) { a.addTo(whole) })
	return whole
}

// feed reads a stream in the background. It never makes the writer wait.
type feed struct {
	isPipe bool
	// stop ends the following of a file. A pipe is read on, and its lines dropped.
	stop          func()
	updated, done chan struct{}

	mu      sync.Mutex
	pending []lineResult
	torn    bool
}

func (l *store) follow(in io.ReadCloser) *feed {
	ctx, stop := context.WithCancel(context.Background())
	f := &feed{isPipe: true, stop: stop, updated: make(chan struct{}, 1), done: make(chan struct{})}
	source := io.Reader(in)
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			f.isPipe, source = false, &growingFile{file: file, stopped: ctx.Done(), limit: l.maxLineBytes, atEnd: f.setTorn}
		}
	}
	go func() {
		defer close(f.done)
		defer in.Close()
		l.read(source, func(a lineResult) {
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
	case f.updated <- struct{}{}:
	default:
	}
}

// batch is what a feed has read since the last one.
type batch struct {
	from       *feed
	lines      []lineResult
	torn, last bool
}

// next waits for a batch.
func (f *feed) next() tea.Msg {
	b := batch{from: f}
	select {
	case <-f.updated:
		time.Sleep(batchPause)
	case <-f.done:
		b.last = true
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	b.lines, b.torn, f.pending = f.pending, f.torn, nil
	return b
}
