package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
)

// A tab is one page on its way through the browser.
type tab struct {
	browser *Browser
	frame   cdp.FrameID
	// life lasts as long as the tab, and work until the page's ending is known.
	life, work context.Context
	stop       context.CancelFunc

	mu          sync.Mutex
	first       *web.Response // until the browser has asked for it
	next, shown *web.Response // the page that is arriving, and the one on show
	navigating  bool
	navigations int
	pending     map[*fetch.EventRequestPaused]bool
	lastActive  time.Time
	firstDoubt  string
	ending      *ending
}

// An ending is a navigation that leaves nothing to render.
type ending struct {
	response *web.Response
	err      error
}

func newTab(life context.Context, b *Browser, first *web.Response) *tab {
	t := &tab{browser: b, life: life, first: first, shown: first, pending: map[*fetch.EventRequestPaused]bool{}}
	t.work, t.stop = context.WithCancel(life)
	return t
}

// frameOf returns a tab's main frame, which has the tab's own id.
func frameOf(target *chromedp.Target) cdp.FrameID { return cdp.FrameID(target.TargetID) }

// hear runs in the tab's event loop, so it may not wait for the browser.
func (t *tab) hear(event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		t.note(func() { t.pending[e], t.navigating = true, t.navigating || t.isNavigation(e) })
		go t.answer(e)
	case *page.EventFrameNavigated:
		if e.Frame.ID == t.frame {
			t.arrive(e.Frame)
		}
	case *network.EventWebSocketCreated:
		t.note(func() {})
		t.browser.tunnel.expect(t.life, e.URL, func(err error) { t.miss(e.URL, network.ResourceTypeWebSocket, err) })
	case *network.EventWebSocketFrameReceived:
		t.note(func() {})
	case *page.EventJavascriptDialogOpening:
		// If this fails the page stays blocked, and times out.
		go func() { _, _ = chromedp.Call(t.life, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{}) }()
	case *inspector.EventTargetCrashed:
		t.end(nil, t.browser.explain(t.life, errors.New("its tab crashed")))
	}
}

// arrive takes note of a new document, which must be one that we handed over.
func (t *tab) arrive(frame *cdp.Frame) {
	var known bool
	t.note(func() {
		if known = t.next != nil && urls.IsWeb(frame.URL); known {
			t.shown, t.next, t.navigating = t.next, nil, false
		}
	})
	if !known {
		t.end(nil, failure.New("bad-redirect", "the page moves on to %.100q, which no server sent", urls.Redact(cmp.Or(frame.UnreachableURL, frame.URL))).
			WithRemedy("open it in a browser and cite where it ends"))
	}
}

// note makes a change that counts as the page's activity.
func (t *tab) note(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	t.lastActive = time.Now()
}

func (t *tab) end(response *web.Response, err error) {
	t.note(func() { t.ending = cmp.Or(t.ending, &ending{response, err}) })
	t.stop()
}

func (t *tab) outcome() (*ending, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.ending, t.ending != nil
}

func (t *tab) doubt(why string) { t.note(func() { t.firstDoubt = cmp.Or(t.firstDoubt, why) }) }

// miss takes note of a request that got no answer.
func (t *tab) miss(url string, kind network.ResourceType, err error) {
	if shapesText(t.status().shown.URL, url, kind) {
		t.doubt(fmt.Sprintf("a request of the page failed: %v", err))
	}
}

// shapesText reports whether a page's text may depend on a request. Any style
// sheet may hide some. Other sites' scripts are mostly there to count visitors.
func shapesText(page, url string, kind network.ResourceType) bool {
	switch kind {
	case network.ResourceTypeStylesheet:
		return true
	case network.ResourceTypeWebSocket:
		url = "http" + url[len("ws"):]
		fallthrough
	case network.ResourceTypeScript, network.ResourceTypeXHR, network.ResourceTypeFetch:
		return urls.Site(page) == urls.Site(url)
	}
	return false
}

// status is a tab at one moment.
type status struct {
	shown      *web.Response
	navigating bool
	idle       time.Duration // since the last request ended
	doubt      string
}

func (t *tab) status() status {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := status{shown: t.shown, navigating: t.navigating, idle: time.Since(t.lastActive), doubt: t.firstDoubt}
	for request := range t.pending {
		s.idle = 0
		if shapesText(t.shown.URL, request.Request.URL, request.ResourceType) {
			s.doubt = cmp.Or(s.doubt, "a request of the page was still unanswered")
		}
	}
	return s
}
