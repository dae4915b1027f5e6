package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web/netguard"
)

// lookupTimeout is short because behind a proxy there may be no resolver at all.
const lookupTimeout = 2 * time.Second

// peers learns whether a host that looks public is at a private address, as an
// intranet's often is.
type peers struct {
	allowed *netguard.Guard // of --allow-host alone
	proxy   func(*http.Request) (*url.URL, error)
	lookup  func(ctx context.Context, host string) ([]string, error)
}

func newPeers(allowHosts []string) (*peers, error) {
	allowed, err := netguard.New(allowHosts)
	return &peers{allowed, http.ProxyFromEnvironment, net.DefaultResolver.LookupHost}, err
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

// isInside judges a host whose address a proxy hides: the user allowed it as a
// private one, or its name leads to a private address from here.
func (p *peers) isInside(ctx context.Context, host string) bool {
	if p.allowed.Names(host) {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	addresses, _ := p.lookup(ctx, host) // a name that does not resolve shows nothing
	return slices.ContainsFunc(addresses, urls.LooksPrivate)
}
