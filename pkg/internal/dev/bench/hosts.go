package main

import (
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

func hosts(l *lab) error {
	n, slow := l.scaled(200), &slowHosts{open: map[string]int{}}
	server := &http.Server{Handler: slow}
	defer server.Close() //nolint:errcheck // nothing is left to serve
	var urls []string
	for i := range n {
		listener, err := new(net.ListenConfig).Listen(l.ctx, "tcp", fmt.Sprintf("127.0.1.%d:0", i+1))
		if err != nil {
			return err
		}
		go server.Serve(listener) //nolint:errcheck // it ends when the server is closed
		for page := range pagesPerHost {
			urls = append(urls, fmt.Sprintf("http://%s/%d", listener.Addr(), page))
		}
	}
	if err := l.writeLines("urls", urls); err != nil {
		return err
	}
	times, err := l.medians(l.rounds, trial{
		script: fmt.Sprintf("cite-fetch --jobs %d --per-host %d <urls >out", jobs, perHost),
		verify: all(l.holds(len(urls), stream.TypePage), slow.keptLimits),
	})
	if err == nil {
		// Each host is asked for its robots.txt first.
		waves := max((len(urls)+n+jobs-1)/jobs, 1+pagesPerHost/perHost)
		printRatio(fmt.Sprintf("`cite-fetch`, %d slow hosts in order", n), times[0], time.Duration(waves)*latency, "at best", 1.2)
	}
	return err
}
