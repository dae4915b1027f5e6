package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/web"
)

// snapshotTimeout is the time that a tab has beyond --timeout, to open and to
// hand over its page.
const snapshotTimeout = 15 * time.Second

//go:embed snapshot.js
var snapshotScript string

// Page is where a tab ended, which a script may have changed.
type Page struct {
	// Response is the server's answer for that page.
	Response *web.Response
	// HTML is the rendered DOM in UTF-8, with what is hidden marked so. It is
	// nil if Response is an error or is not HTML.
	HTML []byte
	// Doubt says why the page may be incomplete, or is empty.
	Doubt string
}

// Render shows first to the browser as the page at its URL and fragment, and
// waits for it to settle.
func (b *Browser) Render(ctx context.Context, first *web.Response, fragment string) (Page, error) {
	b.tabs <- struct{}{} // every holder has a time limit
	defer func() { <-b.tabs }()
	if err := b.ensureRunning(); err != nil {
		return Page{}, err
	}
	bounded, cancel := context.WithTimeout(b.root, b.settings.Timeout+snapshotTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	life, closeTab := chromedp.NewContext(bounded, chromedp.WithNewBrowserContext())
	defer closeTab()

	t := newTab(life, b, first)
	rendered, err := t.render(first.URL + fragment)
	if stopped, ended := t.outcome(); ended {
		return Page{Response: stopped.response}, stopped.err
	}
	if err != nil {
		return Page{}, b.toFailure(bounded, err)
	}
	return rendered, nil
}

func (b *Browser) toFailure(tab context.Context, err error) error {
	if gone := b.ensureRunning(); gone != nil {
		return gone
	}
	if errors.Is(tab.Err(), context.DeadlineExceeded) {
		return failure.New("timeout", "the page kept the browser busy for over %v", b.settings.Timeout).
			WithRemedy("raise --timeout, or try --transport http")
	}
	return failure.New("render-failed", "the browser could not show the page: %.200s", err).
		WithRemedy("try again, or with --transport http")
}

func (t *tab) render(url string) (Page, error) {
	if err := t.open(); err != nil {
		return Page{}, err
	}
	deadline := time.Now().Add(t.browser.settings.Timeout)
	navigation, err := chromedp.Call(t.renderCtx, page.Navigate, page.NavigateParams{URL: url})
	if err != nil {
		return Page{}, err
	}
	if navigation.ErrorText != "" {
		return Page{}, errors.New(navigation.ErrorText)
	}
	for {
		if err := t.waitUntilSettled(deadline); err != nil {
			return Page{}, err
		}
		before := t.status()
		html, err := evaluate[string](t, fmt.Sprintf("%s\nsnapshot(%d)", snapshotScript, t.browser.settings.MaxBytes+1))
		// One page's text must never be filed under another's address.
		if after := t.status(); !after.navigating && after.shown == before.shown {
			return Page{Response: after.shown, HTML: []byte(html), Doubt: after.doubt}, err
		}
		if time.Now().After(deadline) {
			return Page{}, errors.New("it was still moving to another page")
		}
	}
}

// open creates the tab, with all its requests paused.
func (t *tab) open() error {
	if err := chromedp.Do(t.tabCtx); err != nil {
		return err
	}
	c := chromedp.FromContext(t.tabCtx)
	t.frame = frameOf(c.Target)
	if err := chromedp.Listen(t.tabCtx, t.handleEvent); err != nil {
		return err
	}
	_, downloads := chromedp.CallBrowser(t.tabCtx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: c.BrowserContextID,
	})
	_, workers := chromedp.Call(t.tabCtx, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	_, requests := chromedp.Call(t.tabCtx, fetch.Enable, fetch.EnableParams{})
	return errors.Join(downloads, workers, requests)
}

// evaluate runs script where the page's own scripts cannot have changed the
// functions that it calls.
func evaluate[T any](t *tab, script string) (value T, err error) {
	world, err := chromedp.Call(t.renderCtx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.frame, WorldName: "citekit"})
	if err != nil {
		return value, err
	}
	inWorld := func(p *runtime.EvaluateParams) { p.ContextID = world.ExecutionContextID }
	return chromedp.Run(t.renderCtx, chromedp.Evaluate[T]("{"+script+"}", inWorld))
}
