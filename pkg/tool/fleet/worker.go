package fleet

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/pkg/tool/fleet/queue"
)

const (
	// mostTries is how often a job may be lost before it is a failure.
	mostTries     = 3
	renewInterval = queue.ShortestLease / 4
	// storeTimeout bounds the wait for a server that is away.
	storeTimeout = 5 * time.Minute
)

// A worker turns leases into signed results.
type worker struct {
	call  *command.Call
	name  string
	key   keyring.Own
	kinds []queue.Kind
	hub   *queue.Hub
	crew  *crew
	// stop ends the taking of jobs.
	stop context.CancelCauseFunc

	inHand                sync.Map // by the job's ID
	busy, pages, failures atomic.Int64
}

// takeFrom asks for as many jobs as there are free places. It returns once ctx
// has ended and they are all done.
func (w *worker) takeFrom(ctx context.Context, source *queue.Source, places int) {
	var jobs sync.WaitGroup
	defer jobs.Wait()
	taken := make(chan struct{}, places)
	for ctx.Err() == nil {
		if w.crew.isStalled() {
			pause(ctx, pingInterval)
			continue
		}
		select {
		case taken <- struct{}{}:
			<-taken // only this loop fills a place, so it stays free
		case <-ctx.Done():
			return
		}
		for lease, err := range source.Take(places - len(taken)) {
			if err != nil {
				w.call.Warnf("dropped what is not a job: %v", err)
				continue
			}
			taken <- struct{}{}
			jobs.Go(func() {
				w.handle(context.WithoutCancel(ctx), lease)
				<-taken
			})
		}
	}
}

// handle ends a lease with a stored result, or lets it run out.
func (w *worker) handle(ctx context.Context, lease queue.Lease) {
	// A lease can run out while the server is away, and come back to its holder.
	if _, twice := w.inHand.LoadOrStore(lease.ID(), true); twice {
		return
	}
	defer w.inHand.Delete(lease.ID())
	w.busy.Add(1)
	defer w.busy.Add(-1)
	ctx, done := context.WithCancel(ctx)
	defer done()
	var inFetcher atomic.Pointer[fetcher]
	go renew(ctx, lease, &inFetcher)

	if err := w.answer(ctx, lease, &inFetcher); err != nil {
		w.call.Warnf("left for another try: %s: %v", urls.Redact(lease.URL), err)
		return
	}
	lease.End()
}

// renew keeps a lease, but not on behalf of a cite-fetch that has fallen silent.
func renew(ctx context.Context, lease queue.Lease, inFetcher *atomic.Pointer[fetcher]) {
	for pause(ctx, renewInterval); ctx.Err() == nil; pause(ctx, renewInterval) {
		if f := inFetcher.Load(); f == nil || f.silence() < 2*pingInterval {
			lease.Renew()
		}
	}
}

func (w *worker) answer(ctx context.Context, lease queue.Lease, inFetcher *atomic.Pointer[fetcher]) error {
	asking, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if wanted, err := w.hub.Wants(asking, lease.Job); !wanted {
		return err
	}
	result, err := w.resultOf(lease, inFetcher)
	if err != nil {
		return err
	}
	receipt, err := queue.Sign(w.name, w.key, lease.Job, result.Raw)
	if err != nil {
		return err
	}
	storing, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if err := w.hub.Answer(storing, lease.Job, result.Raw, receipt); err != nil {
		return err
	}
	outcome, count := "fetched", &w.pages
	if result.Type != stream.TypePage {
		outcome, count = "failed ("+gjson.GetBytes(result.Raw, "reason").Str+")", &w.failures
	}
	count.Add(1)
	w.call.Warnf("%s %s %s for %s", time.Now().UTC().Format(time.RFC3339), outcome, urls.Redact(lease.URL), lease.Batch)
	return nil
}

// resultOf returns a page or a failure. An error is a fault of this worker's.
func (w *worker) resultOf(lease queue.Lease, inFetcher *atomic.Pointer[fetcher]) (stream.Line, error) {
	url, err := webURL(lease.URL)
	if err == nil && lease.Delivery > mostTries {
		err = failure.New("workers-lost", "it was given to a worker %d times, and none came back with a result", mostTries).
			WithRemedy("see the workers' logs, or try it with cite-fetch alone")
	}
	if err != nil {
		return stream.Encode(failure.Record("fetch", err))
	}
	m, get := modeOf(lease.Job), w.crew.shared
	alone := lease.Delivery == mostTries // a page that ends cite-fetch must not take others with it every time
	if alone {
		get = w.crew.hire
	}
	f, err := get(m)
	if err != nil {
		w.stop(err)
		return stream.Line{}, err
	}
	if alone {
		defer f.close()
	}
	inFetcher.Store(f)
	defer inFetcher.Store(nil)
	result, err := f.fetch(stream.Target{URL: url})
	switch {
	case err != nil:
	case result.Type == stream.TypeSkip: // it was interrupted, and would skip all that follows
		w.crew.dismiss(m, f)
		err = errFetcherEnded
	case result.Type == stream.TypeFailure && gjson.GetBytes(result.Raw, "fatal").Bool():
		err = setupFailure(result)
		w.stop(err)
	}
	return result, err
}

// setupFailure turns a fatal failure of cite-fetch into the worker's own.
func setupFailure(fatal stream.Line) error {
	field := func(name string) string { return gjson.GetBytes(fatal.Raw, name).Str }
	if field("reason") == "not-installed" {
		return &failure.Error{Reason: field("reason"), Message: field("message"), Remedy: field("remedy")}
	}
	return failure.New("cannot-work", "%s", field("message"))
}

// webURL returns the URL that cite-fetch would take text for, if that is on the web.
func webURL(text string) (string, error) {
	url, err := urls.Typed(text)
	if err != nil || !urls.IsWeb(text) || !urls.IsWeb(url) {
		return "", cmp.Or[error](err, failure.New("bad-url", "a worker fetches only http and https URLs"))
	}
	return url, nil
}
