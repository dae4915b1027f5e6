package wayback

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
)

// rawSuffix, after a timestamp, asks for the bytes as the site sent them.
const rawSuffix = "id_"

// Copy is a page as the archive received it.
type Copy struct {
	URL         string // where people can see it
	Original    string // where it was
	At          time.Time
	Status      int
	ContentType string
	Body        []byte
}

// Latest returns the newest copy of page.
func (a *Archive) Latest(ctx context.Context, page string) (Copy, error) {
	snapshot, err := a.Closest(ctx, page, time.Now())
	if err != nil {
		return Copy{}, err
	}
	response, err := a.client.Do(ctx, web.Request{URL: a.replayURL(snapshot.Timestamp+rawSuffix, snapshot.original), Gate: a.replayGate})
	if err != nil {
		return Copy{}, fmt.Errorf("its snapshot cannot be fetched: %w", err)
	}
	// The archive may have redirected to another snapshot. Only a replay is dated.
	at, err := http.ParseTime(response.Header.Get("Memento-Datetime"))
	switch {
	case err != nil:
		return Copy{}, fmt.Errorf("the archive sent a page of its own (HTTP %d) in place of the snapshot", response.Status)
	case !response.IsSuccess():
		return Copy{}, fmt.Errorf("its snapshot is of an HTTP %d", response.Status)
	}
	original := cmp.Or(originalOf(response.URL), snapshot.original)
	return Copy{
		URL:         a.replayURL(at.UTC().Format(timestampLayout), original),
		Original:    original,
		At:          at.UTC(),
		Status:      response.Status,
		ContentType: response.Header.Get("Content-Type"),
		Body:        response.Body,
	}, nil
}

// replayGate keeps a replayed redirect from leading to the live web.
func (a *Archive) replayGate(ctx context.Context, to *url.URL) (func(time.Duration), error) {
	if to.Host != a.replays.Host {
		return nil, errors.New("it redirects out of the archive")
	}
	return a.gate(ctx, to)
}

func (a *Archive) replayURL(timestamp, original string) string {
	return strings.TrimSuffix(a.replays.String(), "/") + "/web/" + timestamp + "/" + original
}

// originalOf returns the address that a replay's URL ends in, or "".
func originalOf(replay string) string {
	_, rest, _ := strings.Cut(replay, "/web/")
	if _, original, _ := strings.Cut(rest, "/"); urls.IsWeb(original) {
		return original
	}
	return ""
}
