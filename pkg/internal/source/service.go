package source

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
	"github.com/citekit/citekit/pkg/stream"
)

// The reasons for which a service fails, besides those of package web.
const (
	botCheck    = "bot-check"
	rateLimited = "rate-limited"
	outage      = "outage"
	refused     = "refused"
	badAnswer   = "bad-answer"
)

// coolOff is the least time that a service which turned us away is left alone.
const coolOff = time.Minute

// manners is how hard a service may be pressed.
type manners struct {
	atOnce int
	pause  time.Duration // after each request
}

// A service is a search engine at an address, and our turn in asking it.
type service struct {
	name   string
	base   *url.URL
	key    string // empty if it takes none
	client *web.Client
	pause  time.Duration
	// turns holds, for each request that may be under way, when it may start.
	turns chan time.Time

	mu          sync.Mutex
	rebuff      error
	rebuffUntil time.Time
}

// newService takes an address that the user typed, so its host may be private.
func newService(name, typed string, m manners, o Options) (*service, error) {
	base, err := url.Parse(typed)
	if err != nil || !urls.IsWeb(typed) || base.Host == "" {
		return nil, failure.New(badProvider, "the provider %s needs an http or https address", name).
			WithRemedy("write it like %s:https://search.example.org", name)
	}
	client, err := web.New(o.Settings, []string{typed})
	if err != nil {
		return nil, err
	}
	s := &service{name: name, base: base, client: client, pause: m.pause, turns: make(chan time.Time, m.atOnce)}
	for range m.atOnce {
		s.turns <- time.Time{}
	}
	return s, nil
}

// endpoint returns the address with path at its end, unless the user put it there.
func (s *service) endpoint(path string) *url.URL {
	at := *s.base
	if path == "" {
		return &at
	}
	at.Path = strings.TrimSuffix(strings.TrimRight(at.Path, "/"), strings.TrimRight(path, "/")) + path
	return &at
}

// ask makes a request in its turn, and has parse read the response.
func (s *service) ask(ctx context.Context, request web.Request, parse func(*web.Response) ([]stream.Hit, error)) ([]stream.Hit, error) {
	var next time.Time
	select {
	case next = <-s.turns:
		defer func() { s.turns <- next }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := s.standingRebuff(); err != nil {
		return nil, err
	}
	if err := sleepUntil(ctx, next); err != nil {
		return nil, err
	}
	request.Secrets = []string{s.key}
	var askedPause time.Duration
	request.Gate = func(context.Context, *url.URL) (func(time.Duration), error) {
		return func(pause time.Duration) { askedPause = pause }, nil
	}
	response, err := s.client.Do(context.WithoutCancel(ctx), request)
	next = time.Now().Add(s.pause)
	if err != nil {
		return nil, err
	}
	hits, err := parse(response)
	s.noteRebuff(err, askedPause)
	return hits, err
}

func sleepUntil(ctx context.Context, at time.Time) error {
	select {
	case <-time.After(time.Until(at)):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// noteRebuff remembers a service's wish to be left alone. To go on asking
// would be rude, and would lengthen the ban.
func (s *service) noteRebuff(err error, askedPause time.Duration) {
	if err == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	reason := failure.Record("", err).Reason
	if !isFinal(s.rebuff) && (isFinal(err) || reason == botCheck || reason == rateLimited || askedPause > 0) {
		s.rebuff, s.rebuffUntil = err, time.Now().Add(max(askedPause, coolOff))
	}
}

func (s *service) standingRebuff() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if isFinal(s.rebuff) || time.Now().Before(s.rebuffUntil) {
		return s.rebuff
	}
	return nil
}

// statusFailure explains a response that is not 200. detail is the service's
// own account, if it gave one.
func (s *service) statusFailure(response *web.Response, detail string) *failure.Error {
	reason, remedy := refused, "check the provider's address and the query"
	switch {
	case response.Status == http.StatusTooManyRequests:
		reason, remedy = rateLimited, "wait and run again, or use another provider"
	case response.Status >= http.StatusInternalServerError:
		reason, remedy = outage, "try again later, or use another provider"
	}
	failed := failure.New(reason, "%s answered %d %.80s", s.name, response.Status, s.scrub(response.StatusText))
	if detail != "" {
		failed = failure.New(reason, "%s: %.300s", failed.Message, s.scrub(detail))
	}
	failed.Status, failed.Remedy = response.Status, remedy
	return failed
}

func (s *service) misshapen(problem string) error {
	return failure.New(badAnswer, "the answer from %s %s", s.name, problem).
		WithRemedy("check the provider's address; if it is right, the service has changed")
}
