package mcp

import (
	"context"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// heartbeat keeps a client from timing out while one slow page loads.
const heartbeat = 5 * time.Second

// progress tells a client that asked how a call is going. A nil one is silent.
type progress struct {
	notify func(step float64, message string)
	done   chan struct{}
	beats  sync.WaitGroup

	mu           sync.Mutex
	steps, pages int
}

func startProgress(ctx context.Context, request *sdk.CallToolRequest) *progress {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	p := &progress{done: make(chan struct{}), notify: func(step float64, message string) {
		// A client that has gone cancels the call.
		_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: step, Message: message})
	}}
	p.beats.Go(func() {
		for ticks := time.Tick(heartbeat); ; {
			select {
			case <-ticks:
				p.advance(0)
			case <-p.done:
				return
			}
		}
	})
	return p
}

// advance reports that more pages have been dealt with.
func (p *progress) advance(pages int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.steps, p.pages = p.steps+1, p.pages+pages
	message := "working"
	if p.pages > 0 {
		message = plain.Count(p.pages, "page") + " done"
	}
	p.notify(float64(p.steps), message)
}

// stop returns once nothing more can be sent.
func (p *progress) stop() {
	if p != nil {
		close(p.done)
		p.beats.Wait()
	}
}
