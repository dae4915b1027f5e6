package fetch

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

var compressors = map[string]func(io.Writer) io.WriteCloser{
	"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
	"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
	"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) },
	"zstd": func(w io.Writer) io.WriteCloser {
		encoder, _ := zstd.NewWriter(w)
		return encoder
	},
}

func TestEncodings(t *testing.T) {
	text := strings.Repeat("The tide turns at noon.\n", 10_000)
	for encoding, compress := range compressors {
		t.Run(encoding, func(t *testing.T) {
			var packed bytes.Buffer
			w := compress(&packed)
			say(w, text)
			must(t, w.Close())
			site := serve(t, func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Type", "text/plain")
				w.Header().Set("Content-Encoding", encoding)
				say(w, map[string]string{"/whole": packed.String(), "/cut": packed.String()[:packed.Len()-6]}[r.URL.Path])
			})
			if got := fetchOne(t, site+"/whole", "--max-bytes", strconv.Itoa(len(text))); got.Get("text").Str != text {
				t.Errorf("not the text that was sent: %.300s", got.Raw)
			}
			wantOutcome(t, fetchOne(t, site+"/whole", "--max-bytes", strconv.Itoa(len(text)-1)), "page-too-large")
			wantOutcome(t, fetchOne(t, site+"/cut"), "cut-off")
			wantOutcome(t, fetchOne(t, site+"/nothing"), "empty-page")
		})
	}
}

// bombs each unpack to more than the default --max-bytes.
var bombs = sync.OnceValue(func() map[string][]byte {
	all := map[string][]byte{}
	for _, encoding := range []string{"gzip", "br", "zstd"} {
		var packed bytes.Buffer
		w := compressors[encoding](&packed)
		_, _ = w.Write(make([]byte, 17<<20))
		_ = w.Close()
		all[encoding] = packed.Bytes()
	}
	return all
})

func misbehave(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/stall-in-body":
		say(w, "The start")
		_ = http.NewResponseController(w).Flush()
		fallthrough
	case "/stall":
		<-r.Context().Done()
	case "/drip":
		for ; r.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
			say(w, "a")
			_ = http.NewResponseController(w).Flush()
		}
	case "/endless":
		for block := make([]byte, 1<<16); r.Context().Err() == nil; {
			_, _ = w.Write(block)
		}
	case "/claims-the-limit":
		w.Header().Set("Content-Length", strconv.Itoa(16<<20))
		say(w, "The start")
	case "/gzip-bomb", "/br-bomb", "/zstd-bomb":
		encoding := strings.TrimSuffix(r.URL.Path[1:], "-bomb")
		w.Header().Set("Content-Encoding", encoding)
		_, _ = w.Write(bombs()[encoding])
	case "/reset-in-body":
		say(w, "The start")
		_ = http.NewResponseController(w).Flush()
		fallthrough
	case "/reset":
		panic(http.ErrAbortHandler)
	case "/loop":
		http.Redirect(w, r, "/loop", http.StatusFound)
	case "/short":
		w.Header().Set("Content-Length", "1000")
		say(w, "The start")
	case "/claims-a-terabyte":
		w.Header().Set("Content-Length", "1000000000000")
		say(w, "The start")
	case "/not-gzip":
		w.Header().Set("Content-Encoding", "gzip")
		say(w, "This is not compressed.")
	case "/endless-bomb":
		w.Header().Set("Content-Encoding", "gzip")
		for packed, block := gzip.NewWriter(w), make([]byte, 1<<20); r.Context().Err() == nil; {
			_, _ = packed.Write(block)
			_ = packed.Flush()
		}
	default:
		say(w, "A sound page.")
	}
}

func TestTimeout(t *testing.T) {
	site := serve(t, misbehave)
	for _, path := range []string{"/stall", "/stall-in-body"} {
		wantOutcome(t, fetchOne(t, site+path, "--timeout", "100ms", "--keep-suspect"), "timeout")
	}
}

func TestUntrustedCertificate(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(misbehave))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	wantOutcome(t, fetchOne(t, server.URL), "tls-error")
}

func TestHostThatIsDownIsNotARobotsFailure(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(misbehave))
	server.Close()
	wantOutcome(t, fetchOne(t, server.URL), "connection-failed")
}

// holdingSite answers /held only after release, and says when it is asked.
func holdingSite(t *testing.T) (site string, asked <-chan struct{}, release func()) {
	arrived, released := make(chan struct{}, 1), make(chan struct{})
	site = serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/held" {
			arrived <- struct{}{}
			select {
			case <-released:
			case <-r.Context().Done():
			}
		}
		say(w, "A sound page.")
	})
	return site, arrived, func() { close(released) }
}

func TestResultsComeAsTheyFinish(t *testing.T) {
	site, _, release := holdingSite(t)
	p := start(t)
	p.send(site+"/held", site+"/quick")
	if got := p.next().Get("url").Str; got != site+"/quick" {
		t.Errorf("the first result is %s", got)
	}
	release()
	wantOutcome(t, p.next(), "page")
	p.finish(0)
}

func TestKeepOrder(t *testing.T) {
	site, _, release := holdingSite(t)
	// With two jobs, the last page is asked for only when the quick one is done.
	last := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		release()
		say(w, "A sound page.")
	})
	p := start(t, "--keep-order", "--jobs", "2")
	urls := []string{site + "/held", site + "/quick", "https://passed.example/", last + "/last"}
	p.send(urls[0], urls[1], `{"type":"skip","url":"`+urls[2]+`"}`, urls[3])
	for _, want := range urls {
		if got := p.next().Get("url").Str; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	p.finish(0)
}

func TestInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot send an interrupt on Windows")
	}
	site, asked, release := holdingSite(t)
	p := start(t, "--ignore-robots", "--delay", "1h")
	p.send(site+"/held", `{"url":"`+site+`/waiting","why":"U-1"}`)
	<-asked
	must(t, p.Process.Signal(os.Interrupt))
	skipped := p.next()
	wantOutcome(t, skipped, "interrupted")
	if skipped.Get("why").Str != "U-1" {
		t.Errorf("the skip lost a field: %s", skipped.Raw)
	}
	p.send(site + "/later")
	wantOutcome(t, p.next(), "interrupted")
	release()
	wantOutcome(t, p.next(), "page")
	p.finish(130)
}

func TestClosedPipeEndsItWhileInputIsOpen(t *testing.T) {
	site := serve(t, misbehave)
	p := start(t)
	must(t, p.stdout.Close())
	p.send(site+"/stall", site+"/sound")
	p.wantExit(141)
}
