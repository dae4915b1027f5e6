package fleet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/findbin"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// pingLine asks for nothing, so a cite-fetch that is running passes it back.
const (
	pingLine     = `{"type":"ping"}` + "\n"
	pingInterval = 500 * time.Millisecond
)

var errFetcherExited = errors.New("cite-fetch ended without a result")

// A fetcher is one running cite-fetch. A target's meta is the number that finds its result.
type fetcher struct {
	cmd   *exec.Cmd
	input io.WriteCloser
	// ready is closed at its first answer, and ended once it has exited.
	ready, exited chan struct{}
	lastOutput    atomic.Pointer[time.Time]

	writing sync.Mutex
	serial  atomic.Int64
	waiting sync.Map // serial to chan stream.Line
}

// fetchProcess returns a cite-fetch that has these settings, but for the variables in overrides.
func fetchProcess(values *settings.Values, overrides []string, args ...string) (*exec.Cmd, error) {
	path, found := findbin.Find("cite-fetch")
	if !found {
		return nil, failure.New("not-installed", "cite-fetch is neither beside cite-fleet nor on PATH").
			WithRemedy("install all of citekit's binaries in one folder")
	}
	cmd := exec.CommandContext(context.Background(), path, args...)
	cmd.Env = slices.Concat(os.Environ(), values.Environ(), []string{"CITE_KEEP_ORDER=false", "CITE_FLEET_TOKEN="}, overrides)
	cmd.Stderr, cmd.SysProcAttr = struct{ io.Writer }{os.Stderr}, ownGroup() // through a pipe, or it would draw a bar
	cmd.WaitDelay = time.Second
	return cmd, nil
}

// blankVariable is the variable that empties a setting. An empty one would let the config file in.
func blankVariable(variable string) string { return variable + "= " }

func startFetcher(values *settings.Values, overrides []string) (*fetcher, error) {
	cmd, err := fetchProcess(values, overrides)
	if err != nil {
		return nil, err
	}
	f := &fetcher{cmd: cmd, ready: make(chan struct{}), exited: make(chan struct{})}
	if f.input, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	f.lastOutput.Store(new(time.Now()))
	go f.readResults(output)
	go f.ping()
	return f, nil
}

func resultReader(output io.Reader) *stream.Reader {
	reader := stream.NewReader(output)
	reader.MaxLineBytes = math.MaxInt64 // cite-fetch has its own limits
	return reader
}

func (f *fetcher) readResults(output io.Reader) {
	defer close(f.exited)
	reader, answered := resultReader(output), sync.OnceFunc(func() { close(f.ready) })
	for line, err := reader.Read(); err == nil; line, err = reader.Read() {
		f.lastOutput.Store(new(time.Now()))
		if line.Type == "ping" {
			answered()
		} else if asker, ok := f.waiting.LoadAndDelete(gjson.GetBytes(line.Raw, "meta").Int()); ok {
			asker.(chan stream.Line) <- line
		} else {
			f.close() // it is a failure of the whole stage, which has said why
		}
	}
	f.kill()
	_ = f.cmd.Wait() // those who wait for a result learn that none came
}

func (f *fetcher) ping() {
	for f.send([]byte(pingLine)) == nil {
		time.Sleep(pingInterval)
	}
}

func (f *fetcher) send(line []byte) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	_, err := f.input.Write(line)
	return err
}

// fetch returns the page, skip or failure that cite-fetch writes for target.
func (f *fetcher) fetch(target stream.Target) (stream.Line, error) {
	serial, result := f.serial.Add(1), make(chan stream.Line, 1)
	f.waiting.Store(serial, result)
	defer f.waiting.Delete(serial)
	target.Trail = stream.Trail{Meta: strconv.AppendInt(nil, serial, 10)}
	line, err := stream.Encode(target)
	if err != nil {
		return line, err
	}
	if err := f.send(append(line.Raw, '\n')); err != nil {
		return stream.Line{}, fmt.Errorf("%w: %w", errFetcherExited, err)
	}
	select {
	case line := <-result:
		return line, nil
	case <-f.exited:
		if len(result) > 0 {
			return <-result, nil
		}
		return stream.Line{}, errFetcherExited
	}
}

// silence is how long it has been since cite-fetch wrote anything.
func (f *fetcher) silence() time.Duration { return time.Since(*f.lastOutput.Load()) }

func (f *fetcher) hasExited() bool {
	select {
	case <-f.exited:
		return true
	default:
		return false
	}
}

// close lets cite-fetch finish what it has, and exit.
func (f *fetcher) close() { f.input.Close() }

func (f *fetcher) kill() { _ = f.cmd.Process.Kill() } // it may have exited
