package search

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/provider"
	"github.com/citekit/citekit/pkg/stream"
)

// A queue runs queries side by side, and writes them in the order they came.
type queue struct {
	call      *command.Call
	providers []provider.Provider

	running *errgroup.Group
	ctx     context.Context // ends at an interrupt, or when a write fails
	// last closes once the newest query has been written.
	last chan struct{}

	writing sync.Mutex // keeps a query and its hits together
	broken  error      // the first write that failed
}

func newQueue(ctx context.Context, call *command.Call, providers []provider.Provider) *queue {
	q := &queue{call: call, providers: providers, last: make(chan struct{})}
	q.running, q.ctx = errgroup.WithContext(ctx)
	q.running.SetLimit(call.Settings.Jobs)
	close(q.last)
	return q
}

// add starts a query, once fewer than --jobs are under way.
func (q *queue) add(asked query) error {
	previous, written := q.last, make(chan struct{})
	q.last = written
	q.running.Go(func() error {
		defer close(written)
		answers := []provider.Answer{{Err: q.ctx.Err()}}
		if q.ctx.Err() == nil {
			answers = provider.Ask(q.ctx, q.providers, asked.text, asked.limit)
		}
		<-previous
		return q.write(func() error { return q.report(asked, answers) })
	})
	return q.write(q.call.Out.Flush)
}

// pass writes a line that is not a query, without waiting for those that are.
func (q *queue) pass(line stream.Line) error {
	return q.write(func() error { return q.call.Out.Pass(line) })
}

// wait returns when every query has been written.
func (q *queue) wait() error { return q.running.Wait() }

// write runs one step of output alone, and none after one has failed.
func (q *queue) write(step func() error) error {
	q.writing.Lock()
	defer q.writing.Unlock()
	if q.broken == nil {
		q.broken = step()
	}
	return q.broken
}

// report writes a query, its hits, and then what became of the providers that gave none.
func (q *queue) report(asked query, answers []provider.Answer) error {
	if err := q.call.Out.Pass(asked.line); err != nil {
		return err
	}
	hits := provider.Interleave(answers, asked.limit)
	for _, hit := range hits {
		if err := q.call.Out.Replace(asked.legacy, hit); err != nil {
			return err
		}
	}
	if err := q.reportShortfall(asked, answers, len(hits)); err != nil {
		return err
	}
	return q.call.Out.Flush()
}

func (q *queue) reportShortfall(asked query, answers []provider.Answer, hits int) error {
	var interrupted, failed bool
	for _, answer := range answers {
		switch {
		case errors.Is(answer.Err, context.Canceled):
			interrupted = true
		case answer.Err != nil:
			failed = true
			record := failure.Record(q.call.Stage, answer.Err)
			record.Provider = answer.Provider
			if err := q.call.Fail(asked.legacy, record); err != nil {
				return err
			}
		}
	}
	switch {
	case interrupted:
		return q.call.Skip(asked.legacy, stream.Skip{Reason: "interrupted"})
	case hits == 0 && !failed:
		return q.call.Skip(asked.legacy, stream.Skip{Reason: "no-results"})
	}
	return nil
}
