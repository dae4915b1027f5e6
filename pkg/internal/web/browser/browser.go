// Package browser runs a page's scripts in the user's Chromium.
//
// # Promises
//
// The browser has no network of its own. Each request of a page is paused and
// made by citekit's client, so the guard, the limits and the caller's gate hold
// for it. Whatever escapes that, from a service worker to the browser's own
// traffic, meets a [tunnel] that carries nothing but a page's WebSockets, and
// those behind the guard.
//
// The browser starts with the first page, in a temporary profile, and each page
// has cookies and storage of its own. It is driven over a pipe, and exits when
// that closes, however this process ends.
package browser

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/web"
)

// Failed is the reason after which no page can be rendered.
const Failed = "browser-failed"

const (
	startTimeout  = time.Minute
	closeTimeout  = 3 * time.Second
	messageLength = 400
)

// Browser renders pages. It may be used from any goroutine.
type Browser struct {
	path     string
	settings *settings.Values
	client   *web.Client
	gate     web.Gate
	tabs     chan struct{} // a token for each open tab

	starting sync.Once
	root     context.Context
	startErr error // why there is no root
	tunnel   *tunnel
	cleanups []func() // what Close must do, last first
}

// New finds the browser, but does not start it. Its pages' requests are made by
// client, and pass gate.
func New(s *settings.Values, client *web.Client, gate web.Gate) (*Browser, error) {
	path, err := find(s.Browser)
	if err != nil {
		return nil, err
	}
	// A tab spends much of its time waiting, but costs a process.
	tabs := make(chan struct{}, min(2*runtime.NumCPU(), 8))
	return &Browser{path: path, settings: s, client: client, gate: gate, tabs: tabs}, nil
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() {
	b.starting.Do(func() { b.startErr = errors.New("it is closed") })
	for i := range b.cleanups {
		b.cleanups[len(b.cleanups)-1-i]()
	}
}

// ensureRunning starts the browser if need be, and says whether it is running.
func (b *Browser) ensureRunning() error {
	b.starting.Do(func() { b.startErr = b.start() })
	cause := b.startErr
	if cause == nil && b.root.Err() != nil {
		cause = errors.New("it has exited")
	}
	if cause == nil {
		return nil
	}
	said := passage.Excerpt(plain.OneLine(cause.Error()), messageLength)
	return failure.New(Failed, "cannot use %s: %s", b.path, said).
		WithRemedy("check that it runs, or name another Chromium with --browser")
}

func (b *Browser) start() error {
	profile, err := scratch.Dir("browser")
	if err != nil {
		return err
	}
	b.cleanups = append(b.cleanups, func() { _ = profile.Remove() }) // nobody is left to tell
	cleanup, err := startCleanupProcess(profile.Path)
	if err != nil {
		return err
	}
	b.cleanups = append(b.cleanups, cleanup.stop)
	if b.tunnel, err = openTunnel(b.client); err != nil {
		return err
	}
	b.cleanups = append(b.cleanups, b.tunnel.close)

	options := append(launchOptions(b.path, profile.Path, b.tunnel.address), chromedp.ModifyCmdFunc(cleanup.addToGroup))
	process, kill := chromedp.NewExecAllocator(context.Background(), options...)
	b.cleanups = append(b.cleanups, kill)
	// Left to itself, chromedp logs the events that it does not know.
	b.root, _ = chromedp.NewContext(process, chromedp.WithErrorf(func(string, ...any) {}))
	defer time.AfterFunc(startTimeout, kill).Stop()
	if err := chromedp.Do(b.root); err != nil {
		return err
	}
	b.cleanups = append(b.cleanups, b.quit)
	return nil
}

// quit lets the browser tidy what it keeps outside its profile.
func (b *Browser) quit() {
	ctx, cancel := context.WithTimeout(b.root, closeTimeout)
	defer cancel()
	_ = chromedp.Cancel(ctx) // it is killed next
}
