// Package wayback asks the Wayback Machine what it holds of a page.
//
// # Promises
//
// The archive is never told of a URL with credentials, nor of a private host
// unless the archive is itself on this machine. A [Copy] is a replay of what a
// site once sent with success, never a page of the archive's own. An error is a
// clause that says why there is nothing to give.
package wayback

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
)

const (
	defaultIndexURL  = "https://archive.org"
	defaultReplayURL = "https://web.archive.org"
	timestampLayout  = "20060102150405"

	// After this many failed questions in a row the archive is left alone, or
	// each page of a long run would wait out its retries.
	maxFailures = 5
)

// Archive is a Wayback Machine. It may be used from any goroutine.
type Archive struct {
	index, replays *url.URL
	client         *web.Client
	gate           web.Gate
	failures       atomic.Int32
}

// New returns the archive that the settings name. Its requests pass gate.
func New(s *settings.Values, gate web.Gate) (*Archive, error) {
	index, err := urls.Parse(cmp.Or(s.ArchiveURL, defaultIndexURL))
	if err != nil || index.User != nil {
		return nil, failure.New("bad-setting", "--archive-url cannot be %q", urls.Redact(s.ArchiveURL)).
			WithRemedy("use an http or https URL with no password")
	}
	a := &Archive{index: index, gate: gate}
	if a.replays, err = urls.Parse(cmp.Or(s.ArchiveURL, defaultReplayURL)); err != nil {
		return nil, err
	}
	// A client of its own, so that naming the archive opens its host to no page.
	a.client, err = web.New(s, []string{index.String()})
	return a, err
}

// Snapshot is one visit of the archive to a page.
type Snapshot struct {
	URL       string // where people can see it
	Timestamp string // YYYYMMDDhhmmss
	Status    string // what the site answered; the archive may not know
	original  string
}

// Closest returns the snapshot of page that is nearest to at.
func (a *Archive) Closest(ctx context.Context, page string, at time.Time) (Snapshot, error) {
	if urls.HasCredentials(page) || !urls.IsShareable(page) && !urls.IsLoopback(a.index.Hostname()) {
		return Snapshot{}, errors.New("the archive is not told of a private URL")
	}
	parsed, err := urls.Parse(page)
	if err != nil {
		return Snapshot{}, err
	}
	parsed.Fragment = ""
	closest, err := a.lookUp(ctx, parsed.String(), at)
	if err != nil {
		return Snapshot{}, err
	}
	timestamp := closest.Get("timestamp").Str
	if _, err := time.Parse(timestampLayout, timestamp); err != nil || !closest.Get("available").Bool() {
		return Snapshot{}, errors.New("the archive has no snapshot")
	}
	original := cmp.Or(originalOf(closest.Get("url").Str), parsed.String())
	return Snapshot{
		URL:       a.replayURL(timestamp, original),
		Timestamp: timestamp,
		Status:    closest.Get("status").String(),
		original:  original,
	}, nil
}

func (a *Archive) lookUp(ctx context.Context, page string, at time.Time) (gjson.Result, error) {
	if a.failures.Load() >= maxFailures {
		return gjson.Result{}, errors.New("the archive kept failing, and was not asked again")
	}
	question := a.index.JoinPath("wayback/available")
	question.RawQuery = url.Values{"url": {page}, "timestamp": {at.UTC().Format(timestampLayout)}}.Encode()
	response, err := a.client.Do(ctx, web.Request{URL: question.String(), Gate: a.gate})
	switch {
	case err != nil:
		err = fmt.Errorf("the archive cannot be reached: %w", err)
	case !response.IsSuccess():
		err = fmt.Errorf("the archive answers HTTP %d", response.Status)
	case !gjson.GetBytes(response.Body, "archived_snapshots").IsObject():
		err = errors.New("the archive's answer cannot be read")
	default:
		a.failures.Store(0)
		return gjson.GetBytes(response.Body, "archived_snapshots.closest"), nil
	}
	a.failures.Add(1)
	return gjson.Result{}, err
}
