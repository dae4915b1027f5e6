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
	// tabCtx lasts as long as the tab, and renderCtx until loading is aborted.
	tabCtx, renderCtx context.Context
	stop              context.CancelFunc

	mu          sync.Mutex
	first       *web.Response // until the browser has asked for it
	next, shown *web.Response // the page that is arriving, and the one on show
	navigating  bool
	navigations int
	pending     map[*fetch.EventRequestPaused]bool
	lastActive  time.Time
	firstDoubt  string
	aborted     *abortedLoad
}

// An abortedLoad is a navigation that leaves nothing to render.
type abortedLoad struct {
	response *web.Response
	err      error
}

func newTab(life context.Context, b *Browser, first *web.Response) *tab {
	t := &tab{browser: b, tabCtx: life, first: first, shown: first, pending: map[*fetch.EventRequestPaused]bool{}}
	t.renderCtx, t.stop = context.WithCancel(life)
	return t
}

// frameOf returns a tab's main frame, which has the tab's own id.
func frameOf(target *chromedp.Target) cdp.FrameID { return cdp.FrameID(target.TargetID) }

// handleEvent acts on an event of the tab. It runs in the tab's event loop, so it
// may not wait for the browser.
func (t *tab) handleEvent(event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		t.update(func() { t.pending[e], t.navigating = true, t.navigating || t.isNavigation(e) })
		go t.handleRequest(e)
	case *page.EventFrameNavigated:
		if e.Frame.ID == t.frame {
			t.handleNavigated(e.Frame)
		}
	case *network.EventWebSocketCreated:
		t.update(func() {})
		t.browser.tunnel.expect(t.tabCtx, e.URL, func(err error) { t.recordFailedRequest(e.URL, network.ResourceTypeWebSocket, err) })
	case *network.EventWebSocketFrameReceived:
		t.update(func() {})
	case *page.EventJavascriptDialogOpening:
		// If this fails the page stays blocked, and times out.
		go func() {
			_, _ = chromedp.Call(t.tabCtx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
		}()
	case *inspector.EventTargetCrashed:
		t.abort(nil, t.browser.toFailure(t.tabCtx, errors.New("its tab crashed")))
	}
}

// handleNavigated records a new document, and aborts the tab if we did not serve it.
func (t *tab) handleNavigated(frame *cdp.Frame) {
	var known bool
	t.update(func() {
		if known = t.next != nil && urls.IsWeb(frame.URL); known {
			t.shown, t.next, t.navigating = t.next, nil, false
		}
	})
	if !known {
		t.abort(nil, failure.New("bad-redirect", "the page moves on to %.100q, which no server sent", urls.Redact(cmp.Or(frame.UnreachableURL, frame.URL))).
			WithRemedy("open it in a browser and cite where it ends"))
	}
}

// update applies change under the lock, and counts it as activity of the page.
func (t *tab) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	t.lastActive = time.Now()
}

func (t *tab) abort(response *web.Response, err error) {
	t.update(func() { t.aborted = cmp.Or(t.aborted, &abortedLoad{response, err}) })
	t.stop()
}

func (t *tab) outcome() (*abortedLoad, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.aborted, t.aborted != nil
}

func (t *tab) markIncomplete(why string) {
	t.update(func() { t.firstDoubt = cmp.Or(t.firstDoubt, why) })
}

// recordFailedRequest marks the page incomplete, if its text may depend on the
// request.
func (t *tab) recordFailedRequest(url string, kind network.ResourceType, err error) {
	if affectsText(t.status().shown.URL, url, kind) {
		t.markIncomplete(fmt.Sprintf("a request of the page failed: %v", err))
	}
}

// affectsText reports whether a page's text may depend on a request. Any style
// sheet may hide some. Other sites' scripts are mostly there to count visitors.
func affectsText(page, url string, kind network.ResourceType) bool {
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
		if affectsText(t.shown.URL, request.Request.URL, request.ResourceType) {
			s.doubt = cmp.Or(s.doubt, "a request of the page was still unanswered")
		}
	}
	return s
}
