package fetch

import (
	"net/url"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Time in these tests is synctest's: it passes only when every goroutine waits.

func TestPacer(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		perHost            int
		delay, hold, pause time.Duration
		want               []time.Duration
	}{
		"per host":         {perHost: 2, hold: s, want: []time.Duration{0, 0, s, s}},
		"delay":            {perHost: 4, delay: s, want: []time.Duration{0, s, 2 * s, 3 * s}},
		"Retry-After":      {perHost: 1, pause: 5 * s, want: []time.Duration{0, 5 * s, 10 * s}},
		"long Retry-After": {perHost: 1, pause: time.Hour, want: []time.Duration{0, 0}},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := &pacer{perHost: test.perHost, delay: test.delay, maxPause: time.Minute, hosts: map[string]*hostState{}}
			began, starts := time.Now(), make([]time.Duration, len(test.want))
			var requests sync.WaitGroup
			for i := range starts {
				requests.Go(func() {
					leave, _ := p.enter(t.Context(), &url.URL{Host: "example.com"})
					starts[i] = time.Since(began)
					time.Sleep(test.hold)
					leave(test.pause)
				})
			}
			requests.Wait()
			time.Sleep(time.Minute)
			p.mu.Lock()
			defer p.mu.Unlock()
			if slices.Sort(starts); !slices.Equal(starts, test.want) || len(p.hosts) > 0 {
				t.Errorf("%s: starts %v, want %v; %d hosts remembered", name, starts, test.want, len(p.hosts))
			}
		})
	}
}
