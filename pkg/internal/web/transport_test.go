package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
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
		if proxy, _ := http.ProxyFromEnvironment(httptest.NewRequestWithContext(t.Context(), http.MethodGet, test.url, nil)); proxy != nil {
			t.Skip("a proxy hides the peer")
		}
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

// disguised is a connection to loopback that names another peer.
type disguised struct {
	net.Conn
	peer net.Addr
}

func (d disguised) RemoteAddr() net.Addr { return d.peer }
