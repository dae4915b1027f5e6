//go:build unix && !darwin

package fetch

import (
	"crypto/tls"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"

	"golang.org/x/net/http2"
)

// mostFaults ends a test server's faults, so that a client which loops still stops.
const mostFaults = 20

// faultyHTTP2 serves HTTP/2, and meets each request with fault.
func faultyHTTP2(t *testing.T, requests *atomic.Int32, fault func(*http2.Framer, uint32) error) *httptest.Server {
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2 = true
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		framer := http2.NewFramer(conn, conn)
		_, err := io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
		if err == nil {
			err = framer.WriteSettings()
		}
		for err == nil && requests.Load() < mostFaults {
			var frame http2.Frame
			if frame, err = framer.ReadFrame(); err == nil && frame.Header().Type == http2.FrameHeaders {
				requests.Add(1)
				err = fault(framer, frame.Header().StreamID)
			}
		}
	}}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func TestHTTP2FaultsCostNoExtraRequest(t *testing.T) {
	for name, fault := range map[string]func(*http2.Framer, uint32) error{
		"protocol error": func(f *http2.Framer, id uint32) error { return f.WriteRSTStream(id, http2.ErrCodeProtocol) },
		"refused stream": func(f *http2.Framer, id uint32) error { return f.WriteRSTStream(id, http2.ErrCodeRefusedStream) },
		"goaway":         func(f *http2.Framer, _ uint32) error { return f.WriteGoAway(0, http2.ErrCodeNo, nil) },
	} {
		// With no retry the fault meets robots.txt, and with one the page.
		for retries, flag := range []string{"--ignore-robots=false", "--ignore-robots"} {
			t.Run(name+flag, func(t *testing.T) {
				t.Parallel()
				var requests atomic.Int32
				server := faultyHTTP2(t, &requests, fault)
				p := startWith(t, trusting(t, server), "--retries", strconv.Itoa(retries), flag, server.URL+"/a")
				wantOutcome(t, p.finish(1)[0], "connection-failed")
				if got := int(requests.Load()); got != retries+1 {
					t.Errorf("%d requests under --retries %d", got, retries)
				}
			})
		}
	}
}

// The connection of robots.txt and a redirect is used again, and closes unanswered.
func TestClosedConnectionCostsARetry(t *testing.T) {
	for retries, want := range []string{"connection-failed", "page"} {
		var requests atomic.Int32
		site := serve(t, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == "/moved":
				http.Redirect(w, r, "/a", http.StatusFound)
			case requests.Add(1) == 1:
				panic(http.ErrAbortHandler)
			default:
				say(w, "The ferry takes 42 minutes.")
			}
		})
		wantOutcome(t, fetchOne(t, site+"/moved", "--retries", strconv.Itoa(retries)), want)
		if got := int(requests.Load()); got != retries+1 {
			t.Errorf("%d requests under --retries %d", got, retries)
		}
	}
}
