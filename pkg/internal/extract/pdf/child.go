package pdf

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

var errChildDied = errors.New("cite-pdf died")

// A child is one running cite-pdf.
type child struct {
	cmd          *exec.Cmd
	stallTimeout time.Duration
	exited       chan struct{} // closed once cmd.ProcessState is set

	writing  sync.Mutex
	stdin    io.Writer
	requests *gob.Encoder

	lastID, replyCount atomic.Uint64
	pending            sync.Map // a request's ID to its chan reply
}

// startChild runs the program at path, and waits for its greeting. The child
// gets none of our streams, so it cannot keep a pipeline from ending.
func startChild(ctx context.Context, path string, stallTimeout time.Duration) (*child, error) {
	cmd := exec.CommandContext(context.WithoutCancel(ctx), path, "--serve")
	detach(cmd)
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	c := &child{cmd: cmd, stallTimeout: stallTimeout, exited: make(chan struct{}), stdin: stdin, requests: gob.NewEncoder(stdin)}
	greeted := make(chan struct{})
	go c.receive(stdout, greeted)
	select {
	case <-greeted:
		return c, nil
	case <-c.exited:
	case <-ctx.Done():
	case <-time.After(stallTimeout):
	}
	c.kill()
	return nil, errors.New("it is damaged, or of another version")
}

// receive hands each reply to the call that waits for it, until the child dies
// or writes something else.
func (c *child) receive(stdout io.Reader, greeted chan<- struct{}) {
	defer close(c.exited)
	defer func() {
		c.kill()
		_ = c.cmd.Wait() // read reports the state
	}()
	first := make([]byte, len(greeting))
	if _, err := io.ReadFull(stdout, first); err != nil || string(first) != greeting {
		return
	}
	close(greeted)
	replies := gob.NewDecoder(stdout)
	for {
		var r reply
		if replies.Decode(&r) != nil {
			return
		}
		c.replyCount.Add(1)
		if waiting, ok := c.pending.LoadAndDelete(r.ID); ok {
			waiting.(chan reply) <- r
		}
	}
}

// read returns an error that wraps errChildDied if no reply can come.
func (c *child) read(ctx context.Context, body []byte) (Document, error) {
	id, answer, sent := c.lastID.Add(1), make(chan reply, 1), make(chan struct{})
	c.pending.Store(id, answer)
	defer c.pending.Delete(id)
	go func() { // a frozen child blocks the write
		defer close(sent)
		c.send(request{ID: id, Size: len(body)}, body)
	}()
	for {
		before := c.replyCount.Load()
		select {
		case r := <-answer:
			return r.result()
		case <-c.exited:
			if len(answer) == 0 {
				return Document{}, fmt.Errorf("%w (%v)", errChildDied, c.cmd.ProcessState)
			}
		case <-ctx.Done():
			go func() {
				<-sent
				c.send(request{ID: id, Cancel: true}, nil)
			}()
			return Document{}, ctx.Err()
		case <-time.After(c.stallTimeout):
			if c.replyCount.Load() == before {
				c.kill()
			}
		}
	}
}

// send kills a child that cannot be written to, which fails all its requests.
func (c *child) send(r request, body []byte) {
	c.writing.Lock()
	defer c.writing.Unlock()
	err := c.requests.Encode(r)
	if err == nil && len(body) > 0 {
		_, err = c.stdin.Write(body)
	}
	if err != nil {
		c.kill()
	}
}

func (c *child) hasExited() bool {
	select {
	case <-c.exited:
		return true
	default:
		return false
	}
}

func (c *child) kill() { _ = c.cmd.Process.Kill() } // it may have exited
