package fleet

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/pkg/tool/fleet/queue"
)

const (
	// lookInterval is how often a job is looked for, in case word of its result was lost.
	lookInterval = 5 * time.Second
	// mostHands and roomBytes bound the results that are in memory, by number and by size.
	mostHands = 32
	roomBytes = 16 << 20
)

// remote gets pages from the workers.
type remote struct {
	call    *command.Call
	hub     *queue.Hub
	batch   *queue.Batch
	pattern queue.Job
	// resumable says that results are kept, by URL, until the batch ends. A
	// write to a pipe does not show that the next stage has stored a page.
	resumable   bool
	interrupted <-chan struct{}

	pins        *pins
	hands, room *semaphore.Weighted
	resting     sync.Map // by host, a channel that closes after --delay
	results     atomic.Int64

	mu      sync.Mutex
	waiting map[string][]chan struct{} // by the job's ID
}

func newRemote(call *command.Call, h *queue.Hub, batch *queue.Batch, pattern queue.Job) (*remote, error) {
	pattern.Nonce = batch.Nonce
	r := &remote{
		call: call, hub: h, batch: batch, pattern: pattern, resumable: call.Flags.IsSet("batch"),
		pins:  &pins{warnf: call.Warnf, closed: call.Flags.Bool("pinned-only")},
		hands: semaphore.NewWeighted(mostHands), room: semaphore.NewWeighted(roomBytes),
		waiting: map[string][]chan struct{}{},
	}
	return r, errors.Join(r.pins.load(), batch.OnResult(r.wake))
}

func (r *remote) jobFor(url string, serial int) queue.Job {
	job := r.pattern
	if job.URL = url; !r.resumable {
		job.Serial = serial
	}
	return job
}

// fetch calls use with the job's page or failure, or returns an error.
func (r *remote) fetch(ctx context.Context, job queue.Job, host string, use func(stream.Record)) error {
	woken, forget := r.expect(job.ID())
	defer forget()
	if r.resumable {
		if found, err := r.collect(ctx, job, use); found || err != nil {
			return err
		}
	}
	if rest, ok := r.resting.Load(host); ok {
		select {
		case <-rest.(chan struct{}):
		case <-r.interrupted:
			return context.Canceled
		}
	}
	defer r.rest(host)
	if err := r.hub.Enqueue(ctx, job); err != nil {
		return serverFault(err)
	}
	return r.await(ctx, job, woken, use)
}

func (r *remote) await(ctx context.Context, job queue.Job, woken <-chan struct{}, use func(stream.Record)) (err error) {
	for interrupted := r.interrupted; ; {
		held := true
		select {
		case <-woken:
		case <-time.After(lookInterval):
			// A result is stored before its job goes, so in this order neither is missed.
			held, err = r.hub.Holds(ctx, job)
		case <-interrupted:
			var withdrawn bool
			withdrawn, err = r.hub.Withdraw(ctx, job)
			held, interrupted = !withdrawn, nil
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return serverFault(err)
		}
		switch found, err := r.collect(ctx, job, use); {
		case found || err != nil:
			return err
		case held:
		case r.isInterrupted():
			return context.Canceled
		default:
			if err := r.hub.Enqueue(ctx, job); err != nil {
				return serverFault(err)
			}
		}
	}
}

// collect calls use with the job's result, if it has one.
func (r *remote) collect(ctx context.Context, job queue.Job, use func(stream.Record)) (found bool, err error) {
	if err := r.hands.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer r.hands.Release(1)
	stored, err := r.batch.Result(ctx, job)
	if stored == nil {
		return false, serverFault(err)
	}
	r.results.Add(1)
	if limit := r.call.Settings.MaxLineBytes; stored.Size > limit {
		use(refusal(job, failure.New("bad-result", "the result is over the limit of %d bytes a line", limit).WithRemedy("raise --max-line-bytes")))
		return true, nil
	}
	share := min(stored.Size, roomBytes)
	if err := r.room.Acquire(ctx, share); err != nil {
		return false, err
	}
	defer r.room.Release(share)
	record, err := stored.Record(ctx)
	if err != nil {
		return false, serverFault(err)
	}
	result, err := vet(ctx, r.pins, job, stored.Receipt, record)
	if err != nil {
		return false, err
	}
	if use(result); !r.resumable {
		stored.Discard(ctx)
	}
	return true, nil
}

func serverFault(err error) error {
	if err == nil {
		return nil
	}
	return failure.New("fleet-failed", "the server cannot go on with this batch: %v", err).
		WithRemedy("see its log and its free disk space; a batch also ends when it expires, or another client of that name finishes")
}

// rest holds a host's next job back for --delay.
func (r *remote) rest(host string) {
	if delay := r.call.Settings.Delay; delay > 0 {
		over := make(chan struct{})
		r.resting.Store(host, over)
		time.AfterFunc(delay, func() {
			r.resting.CompareAndDelete(host, over)
			close(over)
		})
	}
}

func (r *remote) isInterrupted() bool {
	select {
	case <-r.interrupted:
		return true
	default:
		return false
	}
}
