package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web/netguard"
)

// transport sends a request directly or through the user's proxy. They are two
// pools because the proxy, often on a private address, must be dialled
// unguarded, and nothing else may be.
type transport struct {
	guard           *netguard.Guard
	direct, proxied *http.Transport
}

func newTransport(guard *netguard.Guard, jobs int) *transport {
	t := &transport{guard: guard, direct: newPool(jobs), proxied: newPool(jobs)}
	t.direct.DialContext = guard.DialContext
	t.proxied.Proxy = http.ProxyFromEnvironment
	t.proxied.OnProxyConnectResponse = checkTunnel
	return t
}

// checkTunnel keeps a proxy's refusal from being blamed on the site.
func checkTunnel(_ context.Context, proxy *url.URL, request *http.Request, response *http.Response) error {
	if response.StatusCode == http.StatusOK {
		return nil
	}
	return proxyFailure("the proxy %s answers %.80q for %s", proxy.Host, response.Status, request.Host)
}

func proxyFailure(format string, args ...any) error {
	return failure.New("proxy-error", format, args...).WithRemedy("check HTTPS_PROXY, HTTP_PROXY and NO_PROXY")
}

func newPool(jobs int) *http.Transport {
	return &http.Transport{
		ForceAttemptHTTP2:      true,
		DisableCompression:     true, // decode knows more encodings
		MaxIdleConns:           4 * jobs,
		MaxIdleConnsPerHost:    jobs,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	proxy, err := http.ProxyFromEnvironment(request)
	if err != nil {
		return nil, err
	}
	if proxy == nil {
		return t.direct.RoundTrip(request)
	}
	if err := t.guard.CheckHost(request.Context(), request.URL.Hostname()); err != nil {
		return nil, err
	}
	response, err := t.proxied.RoundTrip(request)
	if operation, ok := errors.AsType[*net.OpError](err); ok && operation.Op == "proxyconnect" {
		return nil, proxyFailure("cannot connect to the proxy %s: %v", proxy.Host, rootCause(err))
	}
	return response, err
}

// tracePrivatePeer learns whether a host that looks public is reached at a private
// address, as an intranet's often is. Through a proxy that cannot be seen.
func tracePrivatePeer(request *http.Request) (watched *http.Request, isInside *atomic.Bool) {
	isInside = new(atomic.Bool)
	if proxy, _ := http.ProxyFromEnvironment(request); proxy != nil || urls.LooksPrivate(request.URL.Hostname()) {
		return request, isInside
	}
	trace := &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) {
		peer, _, _ := net.SplitHostPort(got.Conn.RemoteAddr().String())
		isInside.Store(urls.LooksPrivate(peer))
	}}
	return request.WithContext(httptrace.WithClientTrace(request.Context(), trace)), isInside
}
