package browser

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
)

var errNotNeeded = errors.New("it adds no text")

// handleRequest makes a paused request in the browser's stead. Replying fails only when
// the page has withdrawn the request or is gone, and then nothing is owed.
func (t *tab) handleRequest(e *fetch.EventRequestPaused) {
	defer t.update(func() { delete(t.pending, e) })
	load := t.loadResource
	if t.isNavigation(e) {
		load = t.loadPage
	}
	response, err := load(e)
	if err != nil {
		_, _ = chromedp.Call(t.renderCtx, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
		return
	}
	_, _ = chromedp.Call(t.renderCtx, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID:       e.RequestID,
		ResponseCode:    int64(response.Status),
		ResponsePhrase:  cmp.Or(http.StatusText(response.Status), "Unknown"),
		ResponseHeaders: responseHeaders(response),
		Body:            response.Body,
	})
}

func (t *tab) isNavigation(e *fetch.EventRequestPaused) bool {
	return e.ResourceType == network.ResourceTypeDocument && e.FrameID == t.frame
}

func (t *tab) loadResource(e *fetch.EventRequestPaused) (*web.Response, error) {
	if !mayAddText(e) {
		return nil, errNotNeeded
	}
	response, err := t.relay(e.Request)
	if err != nil {
		t.recordFailedRequest(e.Request.URL, e.ResourceType, err)
	}
	return response, err
}

func mayAddText(e *fetch.EventRequestPaused) bool {
	switch e.ResourceType {
	case network.ResourceTypeImage, network.ResourceTypeMedia, network.ResourceTypeFont, network.ResourceTypeManifest,
		network.ResourceTypePing, network.ResourceTypePrefetch, network.ResourceTypeCSPViolationReport:
		return false
	}
	// An icon has no type of its own, nor has every prefetch.
	header := requestHeader(e.Request)
	return !strings.HasPrefix(header.Get("Accept"), "image/") && header.Get("Sec-Purpose") == ""
}

// loadPage ends the tab at a page that the browser has no part in reading.
func (t *tab) loadPage(e *fetch.EventRequestPaused) (*web.Response, error) {
	response, isFirst, err := t.navigate(e.Request)
	switch {
	case err != nil:
		t.abort(nil, err)
		return nil, err
	case response.IsRedirect():
	case isFirst, response.IsSuccess() && strings.Contains(strings.ToLower(response.Header.Get("Content-Type")), "html"):
		t.update(func() { t.next = response })
	default:
		t.abort(response, nil)
		return nil, errNotNeeded
	}
	return response, nil
}

func (t *tab) navigate(request *network.Request) (response *web.Response, isFirst bool, err error) {
	var moves int
	t.update(func() {
		response, t.first = t.first, nil
		moves, t.navigations = t.navigations, t.navigations+1
	})
	if response != nil {
		return asPage(response), true, nil
	}
	if limit := t.browser.settings.MaxRedirects; moves > limit {
		return nil, false, failure.New("too-many-redirects", "the page still moves on after %d redirects", limit).
			WithRemedy("open it in a browser and cite where it ends, or raise --max-redirects")
	}
	response, err = t.relay(request)
	return response, false, err
}

func (t *tab) relay(request *network.Request) (*web.Response, error) {
	if !urls.IsWeb(request.URL) {
		return nil, failure.New("bad-redirect", "the page asks for %.100q, which is not an http or https URL", urls.Redact(request.URL)).
			WithRemedy("open it in a browser and cite where it ends")
	}
	var body []byte
	for _, part := range request.PostDataEntries {
		body = append(body, part.Bytes...)
	}
	return t.browser.client.Do(t.renderCtx, web.Request{
		Method: request.Method, URL: request.URL, Header: requestHeader(request), Body: body,
		Relay: true, Gate: t.browser.gate,
	})
}

// requestHeader leaves it to the client to say who is asking, and for what bytes.
func requestHeader(request *network.Request) http.Header {
	header := http.Header{}
	for name, value := range request.Headers {
		if text, ok := value.(string); ok && !strings.HasPrefix(strings.ToLower(name), "sec-ch-ua") {
			header.Set(name, text)
		}
	}
	for _, name := range []string{"User-Agent", "Accept-Encoding", "Range"} {
		header.Del(name)
	}
	return header
}

func responseHeaders(response *web.Response) []*fetch.HeaderEntry {
	var entries []*fetch.HeaderEntry
	for name, values := range response.Header {
		if name == "Content-Encoding" || name == "Content-Length" { // the body is decoded
			continue
		}
		for _, value := range values {
			entries = append(entries, &fetch.HeaderEntry{Name: name, Value: strings.ToValidUTF8(value, "")})
		}
	}
	return entries
}

// asPage returns a response that is known to be HTML, with headers that make
// the browser show it, and with the cookies of the redirects that led to it.
func asPage(response *web.Response) *web.Response {
	page := *response
	page.Header = response.Header.Clone()
	page.Header.Del("Content-Disposition")
	if kind := page.Header.Get("Content-Type"); !strings.Contains(strings.ToLower(kind), "html") {
		_, parameters, _ := strings.Cut(kind, ";")
		page.Header.Set("Content-Type", "text/html;"+parameters)
	}
	own := response.Header.Values("Set-Cookie")
	for _, cookie := range response.Cookies() {
		if !slices.ContainsFunc(own, func(line string) bool { return strings.HasPrefix(line, cookie.Name+"=") }) {
			page.Header.Add("Set-Cookie", cookie.String()+"; Path=/; HttpOnly")
		}
	}
	return &page
}
