package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// lookupTimeout is short because behind a proxy there may be no resolver at all.
const lookupTimeout = 2 * time.Second

// peers learns whether a host that looks public is at a private address, as an
// intranet's often is.
type peers struct {
	proxy  func(*http.Request) (*url.URL, error)
	lookup func(ctx context.Context, host string) ([]string, error)
}

// watch returns the request to send, and a function to ask once it is answered.
func (p *peers) watch(request *http.Request) (watched *http.Request, isInside func() bool) {
	host := request.URL.Hostname()
	if urls.LooksPrivate(host) {
		return request, func() bool { return false }
	}
	if proxy, _ := p.proxy(request); proxy != nil {
		return request, func() bool { return p.isInside(request.Context(), host) }
	}
	var inside atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) {
		peer, _, _ := net.SplitHostPort(got.Conn.RemoteAddr().String())
		inside.Store(urls.LooksPrivate(peer))
	}}
	return request.WithContext(httptrace.WithClientTrace(request.Context(), trace)), inside.Load
}

// isInside judges a host whose address a proxy hides, by where its name leads from here.
func (p *peers) isInside(ctx context.Context, host string) bool {
	for _, reserved := range []string{".example", ".example.com", ".example.net", ".example.org", ".invalid"} {
		if strings.HasSuffix("."+host, reserved) { // RFC 2606 gives these to no network
			return false
		}
	}
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	addresses, _ := p.lookup(ctx, host) // a name that does not resolve shows nothing
	return slices.ContainsFunc(addresses, urls.LooksPrivate)
}
