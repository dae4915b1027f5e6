package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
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
	t.direct.Proxy = refuseRepeats(http.ProxyURL(nil))
	t.proxied.Proxy = refuseRepeats(http.ProxyFromEnvironment)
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
