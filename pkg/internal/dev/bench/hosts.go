package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

const (
	latency      = 200 * time.Millisecond
	pagesPerHost = 8
	jobs         = 64
	perHost      = 2
)

// slowHosts answers after a delay, and notes whether the client kept its limits.
type slowHosts struct {
	mu       sync.Mutex
	open     map[string]int // by host; "" is all of them
	exceeded bool
}

func (s *slowHosts) enter(host string, change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open[host] += change
	s.open[""] += change
	s.exceeded = s.exceeded || s.open[host] > perHost || s.open[""] > jobs
}

func (s *slowHosts) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.enter(r.Host, 1)
	time.Sleep(latency)
	s.enter(r.Host, -1)
	servePage(w, r)
}

func servePage(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/robots.txt" {
		http.NotFound(w, r)
		return
	}
	_, _ = fmt.Fprint(w, "<html><title>Tides</title><p>High water is at noon, and low water at six.") // the client reports a loss
}

func (s *slowHosts) keptLimits() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.exceeded {
		return fmt.Errorf("over %d requests were open at once, or over %d to one host", jobs, perHost)
	}
	return nil
}

// serveHosts starts n hosts, and writes their pages to the file "urls", host by host.
func (l *lab) serveHosts(handler http.Handler, n, pages int) error {
	server := &http.Server{Handler: handler}
	context.AfterFunc(l.ctx, func() { _ = server.Close() }) // nothing is left to serve
	var urls []string
	for i := range n {
		listener, err := new(net.ListenConfig).Listen(l.ctx, "tcp", fmt.Sprintf("127.0.1.%d:0", i+1))
		if err != nil {
			return err
		}
		go server.Serve(listener) //nolint:errcheck // it ends when the server is closed
		for page := range pages {
			urls = append(urls, fmt.Sprintf("http://%s/%d", listener.Addr(), page))
		}
	}
	return l.writeLines("urls", urls)
}

func hosts(l *lab) error {
	n, slow := l.scaled(200), &slowHosts{open: map[string]int{}}
	if err := l.serveHosts(slow, n, pagesPerHost); err != nil {
		return err
	}
	times, err := l.medians(l.rounds, trial{
		script: fmt.Sprintf("cite-fetch --jobs %d --per-host %d <urls >out", jobs, perHost),
		verify: all(l.holds(n*pagesPerHost, stream.TypePage), slow.keptLimits),
	})
	if err == nil {
		// Each host is asked for its robots.txt first.
		waves := max((n*pagesPerHost+n+jobs-1)/jobs, 1+pagesPerHost/perHost)
		printRatio(fmt.Sprintf("`cite-fetch`, %d slow hosts in order", n), times[0], time.Duration(waves)*latency, "at best", 1.2)
	}
	return err
}
