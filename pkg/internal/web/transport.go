package web

import (
	"fmt"
	"net/http"
	"time"

	"github.com/citekit/citekit/pkg/internal/netguard"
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
	return t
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
	if err != nil {
		return nil, fmt.Errorf("through the proxy %s: %w", proxy.Host, err)
	}
	return response, nil
}
