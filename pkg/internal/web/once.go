package web

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
)

// errDropped takes the place of a repeat that net/http would have made.
var errDropped = errors.New("the server dropped the request")

// maxHandshakes bounds the connections for one try, since a server may end each
// before a request is sent.
const maxHandshakes = 3

// A try is one request on its way out. After a reset stream, a GOAWAY or a reused
// connection that closes, net/http sends a request again by itself, past --retries
// and --delay, and has no setting against it. A try refuses that repeat.
type try struct {
	sent       atomic.Bool
	handshakes atomic.Int32
}

type tryKey struct{}

// sendOnce returns a context under which a request is sent at most once. It is
// cancelled with errDropped when net/http starts a repeat.
func sendOnce(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	t := new(try)
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, tryKey{}, t))
	return httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		TLSHandshakeStart: func() { t.handshakes.Add(1) },
		WroteHeaders:      func() { t.sent.Store(true) },
		// HTTP/2 looks at the context between taking a connection and writing.
		GotConn: func(httptrace.GotConnInfo) {
			if t.sent.Load() {
				cancel(errDropped)
			}
		},
	}), cancel
}

// refuseRepeats wraps a transport's Proxy function, which net/http calls before
// each time that it looks for a connection. HTTP/1.1 may write a request whose
// context is cancelled, so only an error from here stops it.
func refuseRepeats(proxy func(*http.Request) (*url.URL, error)) func(*http.Request) (*url.URL, error) {
	return func(request *http.Request) (*url.URL, error) {
		if t, ok := request.Context().Value(tryKey{}).(*try); ok && (t.sent.Load() || t.handshakes.Load() >= maxHandshakes) {
			return nil, errDropped
		}
		return proxy(request)
	}
}
