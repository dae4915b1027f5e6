package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
)

// An intranet's name may look public. One that looks private needs no mark.
func TestPrivatePeer(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	for _, test := range []struct {
		url, peer string
		want      bool
	}{
		{"http://wiki.example.org/", "10.0.0.7", true},
		{"http://wiki.example.org/", "1.1.1.1", false},
		{"http://wiki.internal/", "10.0.0.7", false},
	} {
		c := clientOf(t, nil)
		c.transport = &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
			return disguised{conn, &net.TCPAddr{IP: net.ParseIP(test.peer), Port: 80}}, err
		}}
		response, err := c.Do(t.Context(), Request{URL: test.url})
		if err != nil {
			t.Fatal(err)
		}
		if response.Private != test.want {
			t.Errorf("%s at %s: Private is %t", test.url, test.peer, response.Private)
		}
	}
}

func TestPrivateHostBehindProxy(t *testing.T) {
	p := &peers{proxy: http.ProxyURL(&url.URL{Host: "127.0.0.1:1"}), lookup: func(_ context.Context, host string) ([]string, error) {
		return map[string][]string{"wiki.ferry.org": {"10.0.0.7"}, "www.ferry.org": {"1.1.1.1"}, "a.example": {"10.0.0.7"}}[host], nil
	}}
	for name, want := range map[string]bool{"wiki.ferry.org": true, "www.ferry.org": false, "unknown.ferry.org": false, "a.example": false} {
		_, isInside := p.watch(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+name+"/", nil))
		if isInside() != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

// disguised is a connection to loopback that names another peer.
type disguised struct {
	net.Conn
	peer net.Addr
}

func (d disguised) RemoteAddr() net.Addr { return d.peer }
