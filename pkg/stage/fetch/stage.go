package fetch

import (
	"context"
	"time"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/document"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

// A transport is one way to get a page.
type transport interface {
	// name is the "transport" of its pages and failures.
	name() string
	// lane says whose turn t waits for.
	lane(t target) lane
	fetch(ctx context.Context, t target) (fetched, error)
}

// fetched is a page as a transport found it.
type fetched struct {
	document.Document
	finalURL string
	status   int
	body     []byte
}

// stage is one run of cite-fetch.
type stage struct {
	call  *command.Call
	http  *httpTransport
	files *fileTransport

	scheduler *scheduler
	output    *output
	progress  *view.Progress
}

func newStage(call *command.Call) (*stage, error) {
	reader, err := newReader(call.Settings.Selector)
	if err != nil {
		return nil, err
	}
	urls, paths := splitArguments(call.Args)
	overHTTP, err := newHTTPTransport(call.Settings, urls, reader)
	if err != nil {
		return nil, err
	}
	return &stage{call: call, http: overHTTP, files: newFileTransport(call.Settings, paths, reader)}, nil
}

// run ends when every input has its result, or at once when the output breaks.
// ctx ending is an interrupt, which work in flight outlives.
func (s *stage) run(ctx context.Context) error {
	work, finish := context.WithCancelCause(context.WithoutCancel(ctx))
	defer finish(nil)
	s.scheduler = newScheduler(work, ctx.Done(), s.call.Settings.Jobs)
	s.output = newOutput(s.call, finish)
	s.progress = view.StartProgress()
	defer s.progress.Stop()

	done := make(chan error, 1)
	go func() {
		err := s.call.Each(ctx, s.accept)
		s.scheduler.wait()
		done <- err
	}()
	select {
	case err := <-done:
		if work.Err() == nil {
			return err
		}
	case <-work.Done():
	}
	return context.Cause(work)
}

// accept queues a line that asks for a page, and passes on any other.
func (s *stage) accept(line stream.Line) error {
	if !asksForPage(line) {
		if line.Type == stream.TypeQuery {
			s.progress.Queries.Add(1)
		}
		s.output.pass(line)
		return nil
	}
	t, err := readTarget(line)
	if err != nil {
		return err
	}
	s.progress.Total.Add(1)
	deliver := s.output.reserve()
	if t, err = s.locate(t); err != nil {
		deliver(s.refusal(t, err))
		return nil
	}
	via := s.route(t)
	s.scheduler.add(via.lane(t), job{
		size: len(t.line.Raw),
		run:  func(ctx context.Context) { deliver(s.fetch(ctx, via, t)) },
		skip: func() { deliver(s.skip(t)) },
	})
	return nil
}

func (s *stage) route(t target) transport {
	if address.IsFile(t.url) {
		return s.files
	}
	return s.http
}

func (s *stage) fetch(ctx context.Context, via transport, t target) result {
	got, err := via.fetch(ctx, t)
	at := time.Now().UTC().Truncate(time.Millisecond)
	if err == nil {
		err = got.vet(s.call.Settings.KeepSuspect)
	}
	if err != nil {
		failed := failure.Record(s.call.Stage, err)
		failed.Transport, failed.FetchedAt = via.name(), at
		if failed.Status == 0 {
			failed.Status = got.status
		}
		return s.fail(t, failed)
	}
	page := got.page(t.url)
	page.Transport, page.FetchedAt = via.name(), at
	if s.call.Settings.NoOriginal {
		page.Original = nil
	}
	s.progress.Done.Add(1)
	return func() error { return s.call.Out.Replace(t.line, page) }
}

func (f fetched) page(asked string) stream.Page {
	completeness := stream.Full
	if f.Omitted != "" {
		completeness = stream.Partial
	}
	return stream.Page{
		Response: stream.Response{
			URL:          asked,
			FinalURL:     f.finalURL,
			Status:       f.status,
			ContentType:  f.ContentType,
			Title:        f.Title,
			Published:    f.Published,
			Completeness: completeness,
			Omitted:      f.Omitted,
		},
		Text:     f.Text,
		Original: f.body,
	}
}

// refusal is the failure of a target that was never tried.
func (s *stage) refusal(t target, err error) result {
	failed := failure.Record(s.call.Stage, err)
	failed.InputLine = t.line.Number
	return s.fail(t, failed)
}

func (s *stage) fail(t target, failed stream.Failure) result {
	failed.URL = t.url
	s.progress.Done.Add(1)
	s.progress.Failed.Add(1)
	return func() error { return s.call.Fail(t.line, failed) }
}

func (s *stage) skip(t target) result {
	s.progress.Done.Add(1)
	return func() error { return s.call.Skip(t.line, stream.Skip{Reason: "interrupted", URL: t.url}) }
}
