//go:build integration && linux

package fetch

import (
	"bytes"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// browse starts cite-fetch with the browser, and returns its temporary folder.
func browse(t *testing.T, args ...string) (*process, string) {
	// Chromium puts a socket there, whose path must be short.
	tmp, err := os.MkdirTemp("", "browse")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(tmp)) })
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TMPDIR=" + tmp}
	return startWith(t, env, append(args, "--transport", "browser", "--timeout", "2m")...), tmp
}

// A neighbour is a second loopback host, which counts what reaches it.
type neighbour struct {
	tcp, udp string
	reached  atomic.Int32
}

func serveNeighbour(t *testing.T) *neighbour {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.2:0")
	must(t, err)
	packets, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.2:0")
	must(t, err)
	n := &neighbour{tcp: listener.Addr().String(), udp: packets.LocalAddr().String()}
	mux := http.NewServeMux()
	mux.Handle("/socket", websocket.Handler(func(c *websocket.Conn) { say(c, "Reached by socket.") }))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		say(w, "Reached by "+r.URL.Path[1:]+".")
	})
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: mux, ConnState: func(net.Conn, http.ConnState) { n.reached.Add(1) }}}
	server.Start()
	go func() {
		if _, _, err := packets.ReadFrom(make([]byte, 2048)); err == nil {
			n.reached.Add(1)
		}
	}()
	t.Cleanup(func() { server.Close(); must(t, packets.Close()) })
	return n
}

// reachingPage tries every way that a page has to reach the neighbour.
const reachingPage = `<!doctype html><h1>Neighbours</h1><p>The page itself.</p>
<link rel=stylesheet href="http://{tcp}/style"><link rel=prefetch href="http://{tcp}/prefetch"><link rel=preconnect href="http://{tcp}">
<img src="http://{tcp}/image"><iframe src="http://{tcp}/frame"></iframe><script src="http://{tcp}/script"></script>
<iframe sandbox=allow-scripts srcdoc="<script>fetch('http://{tcp}/sandboxed')</script>"></iframe>
<script type=speculationrules>{"prefetch": [{"urls": ["http://{tcp}/speculation"]}], "prerender": [{"urls": ["/hop"]}]}</script>
<script>
/** @param {string} text */
const show = (text) => document.querySelector("p").append(" " + text);
fetch("http://{tcp}/fetch").then((answer) => answer.text()).then(show);
fetch("/hop").then((answer) => answer.text()).then(show);
new WebSocket("ws://{tcp}/socket").onmessage = (event) => show(event.data);
new Worker("/worker.js").onmessage = (event) => show(event.data);
new SharedWorker("/worker.js");
navigator.serviceWorker.register("/worker.js");
navigator.sendBeacon("http://{tcp}/beacon");
open("http://{tcp}/popup");
new WebTransport("https://{udp}/");
const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:{udp}" }, { urls: "turn:{tcp}?transport=tcp", username: "a", credential: "b" }] });
peer.createDataChannel("data");
peer.setLocalDescription();
</script>`

func serveReaching(t *testing.T, n *neighbour) string {
	fill := strings.NewReplacer("{tcp}", n.tcp, "{udp}", n.udp).Replace
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/hop":
			http.Redirect(w, r, fill("http://{tcp}/redirect"), http.StatusFound)
		case "/worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			say(w, fill(`fetch("http://{tcp}/worker").then((answer) => answer.text()).then((text) => postMessage(text))`))
		case "/leave":
			say(w, fill(`<script>location = "http://{tcp}/navigation"</script>`))
		default:
			say(w, fill(reachingPage))
		}
	})
}

func TestIntegrationBrowserGuardRefuses(t *testing.T) {
	n := serveNeighbour(t)
	site := serveReaching(t, n)
	p, _ := browse(t, "--keep-order")
	p.send(site+"/", site+"/leave")
	records := p.finish(0)
	wantFields(t, records[0], "text", "The page itself.", "omitted", "127.0.0.2 is a loopback")
	wantOutcome(t, records[1], "private-address")
	if n.reached.Load() > 0 {
		t.Error("the page reached a host that was not allowed")
	}
}

func TestIntegrationBrowserGuardAdmits(t *testing.T) {
	site := serveReaching(t, serveNeighbour(t))
	p, _ := browse(t, "--keep-order", "--allow-host", "127.0.0.0/30")
	p.send(site+"/", site+"/leave")
	records := p.finish(0)
	wantFields(t, records[0], "text", "by fetch", "text", "by redirect", "text", "by socket", "text", "by worker")
	wantFields(t, records[1], "text", "by navigation", "final_url", "127.0.0.2")
}

func TestIntegrationBrowserKeepsToPerHost(t *testing.T) {
	var active, served atomic.Int32
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		defer active.Add(-1)
		if active.Add(1) > 1 {
			t.Error("two requests at once")
		}
		served.Add(1)
		time.Sleep(20 * time.Millisecond) // room for another to overlap
		if r.URL.Path == "/" {
			say(w, `<h1>Busy</h1><p>Many requests.<script>for (let i = 0; i < 10; i++) fetch("/data/" + i)</script>`)
		}
	})
	p, _ := browse(t, "--per-host", "1")
	p.send(site + "/")
	wantOutcome(t, p.finish(0)[0], "page")
	if served.Load() < 11 {
		t.Errorf("only %d requests were made", served.Load())
	}
}

func TestIntegrationBrowserLeavesNothing(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, _ *http.Request) { say(w, "<h1>Short</h1><p>A page.") })
	for name, end := range map[string]func(*process){
		"end of input": func(p *process) { p.finish(0) },
		"closed pipe":  func(p *process) { must(p.t, p.stdout.Close()); p.send(site); p.wantExit(141) },
		"killed":       func(p *process) { must(p.t, p.Process.Kill()); p.wantExit(-1) },
		"two interrupts": func(p *process) {
			must(p.t, p.Process.Signal(syscall.SIGINT))
			must(p.t, p.Process.Signal(syscall.SIGTERM))
			p.wantExit(130)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, tmp := browse(t)
			p.send(site)
			wantFields(t, p.next(), "transport", "browser")
			if len(remains(tmp)) == 0 {
				t.Fatal("no browser is seen while one runs")
			}
			end(p)
			for deadline := time.Now().Add(time.Minute); len(remains(tmp)) > 0; time.Sleep(50 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("left behind: %v", remains(tmp))
				}
			}
		})
	}
}

// remains lists the profiles in tmp, and the processes that name it.
func remains(tmp string) []string {
	found, _ := filepath.Glob(filepath.Join(tmp, "citekit-*"))
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, command := range commands {
		if line, _ := os.ReadFile(command); bytes.Contains(line, []byte(tmp)) {
			found = append(found, command)
		}
	}
	return found
}
