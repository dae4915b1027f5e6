package browser

import (
	"cmp"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/citekit/citekit/pkg/internal/web"
)

// announcementWait is how long a connection may be ahead of the event that
// announces it. The two reach us by different ways.
const announcementWait = 2 * time.Second

// A tunnel is the browser's proxy. A WebSocket cannot be paused as a request
// can, so the tunnel carries one connection for each that a page announces, and
// hangs up on everything else.
type tunnel struct {
	address string
	client  *web.Client
	server  *http.Server

	mu       sync.Mutex
	expected map[string][]*expectedSocket // by host and port
}

// An expectedSocket admits one connection, while its page is open.
type expectedSocket struct {
	page    context.Context
	to      *url.URL
	refused func(error)
}

func openTunnel(client *web.Client) (*tunnel, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	t := &tunnel{address: listener.Addr().String(), client: client, expected: map[string][]*expectedSocket{}}
	t.server = &http.Server{Handler: t, ReadHeaderTimeout: time.Minute}
	go func() { _ = t.server.Serve(listener) }() // it ends with close
	return t, nil
}

func (t *tunnel) close() { _ = t.server.Close() }

// expect announces a WebSocket of page.
func (t *tunnel) expect(page context.Context, socket string, refused func(error)) {
	to, err := url.Parse(socket)
	if err != nil {
		return
	}
	scheme, port := "http", "80"
	if to.Scheme == "wss" {
		scheme, port = "https", "443"
	}
	to = &url.URL{Scheme: scheme, Host: net.JoinHostPort(to.Hostname(), cmp.Or(to.Port(), port))}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.expected[to.Host] = append(t.expected[to.Host], &expectedSocket{page: page, to: to, refused: refused})
}

func (t *tunnel) take(host string) *expectedSocket {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, next := range t.expected[host] {
		if next.page.Err() == nil {
			t.expected[host] = t.expected[host][i+1:]
			return next
		}
	}
	delete(t.expected, host)
	return nil
}

func (t *tunnel) await(host string) *expectedSocket {
	for deadline := time.Now().Add(announcementWait); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if found := t.take(host); found != nil {
			return found
		}
	}
	return nil
}

func (t *tunnel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	if r.Method != http.MethodConnect {
		return
	}
	if admitted := t.await(r.Host); admitted != nil {
		t.forward(admitted, buffered, near)
	}
}

func (t *tunnel) forward(admitted *expectedSocket, from io.Reader, back io.Writer) {
	far, err := t.client.Dial(admitted.page, admitted.to)
	if err != nil {
		admitted.refused(err)
		return
	}
	defer far.Close()
	// An error only ends the socket, which the page is told of by the browser.
	_, _ = io.WriteString(back, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		defer far.Close()
		_, _ = io.Copy(far, from)
	}()
	_, _ = io.Copy(back, far)
}
