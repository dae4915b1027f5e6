package fleet

import (
	"sync"
	"time"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/tool/fleet/queue"
)

// A mode is one of the fixed ways in which a worker runs cite-fetch.
type mode string

const (
	plainHTTP  mode = "http"
	rendered   mode = "browser"
	shellsOnly mode = "auto"
)

func modeOf(job queue.Job) mode {
	switch {
	case job.Kind != queue.Browser:
		return plainHTTP
	case job.ShellsOnly:
		return shellsOnly
	}
	return rendered
}

// A crew is a worker's cite-fetch processes: one for each mode in use, which
// lives on so that robots.txt and connections are kept.
type crew struct {
	call *command.Call
	// patience is how long one may be silent before it is killed.
	patience time.Duration

	mu       sync.Mutex
	standing map[mode]*fetcher
}

// overrides keeps from clients the worker's files and, unless they are flags of
// this very command, its cookies and its paid service.
func (c *crew) overrides(m mode) []string {
	variables := []string{blank("CITE_ALLOW_DIR")}
	if m != plainHTTP || sourceOf(c.call.Settings, "transport") != settings.FromFlag {
		variables = append(variables, "CITE_TRANSPORT="+string(m))
	}
	if m != plainHTTP || sourceOf(c.call.Settings, "cookies") != settings.FromFlag {
		variables = append(variables, blank("CITE_COOKIES"))
	}
	return variables
}

func sourceOf(values *settings.Values, name string) settings.Source {
	setting, err := values.Lookup(name)
	if err != nil {
		panic(err) // the names are constants
	}
	return setting.Source
}

// hire starts a cite-fetch that is the caller's alone.
func (c *crew) hire(m mode) (*fetcher, error) {
	f, err := startFetcher(c.call.Settings, c.overrides(m))
	if err == nil {
		go c.watch(f)
	}
	return f, err
}

func (c *crew) watch(f *fetcher) {
	for !f.hasEnded() {
		if f.silence() > c.patience {
			c.call.Warnf("cite-fetch has been silent for %v, and is stopped", c.patience)
			f.kill()
			return
		}
		time.Sleep(min(pingInterval, c.patience-f.silence()))
	}
}

// shared returns the standing cite-fetch of a mode, and starts one if need be.
func (c *crew) shared(m mode) (*fetcher, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f := c.standing[m]; f != nil && !f.hasEnded() && f.silence() < c.patience {
		return f, nil
	}
	f, err := c.hire(m)
	if err == nil {
		c.standing[m] = f
		c.call.Warnf("started cite-fetch for %s, as process %d", m, f.cmd.Process.Pid)
	}
	return f, err
}

// try shows that cite-fetch accepts the settings of a mode, before any job depends on it.
func (c *crew) try(m mode) error {
	f, err := startFetcher(c.call.Settings, c.overrides(m))
	if err != nil {
		return err
	}
	defer f.close()
	select {
	case <-f.ready:
		return nil
	case <-f.ended:
		return failure.New("cannot-work", "cite-fetch does not start for %s work", m)
	}
}

// dismiss lets a cite-fetch finish, and gives it nothing more.
func (c *crew) dismiss(m mode, f *fetcher) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f.close(); c.standing[m] == f {
		delete(c.standing, m)
	}
}

// isStalled reports whether a job taken now might go to a cite-fetch that is frozen.
func (c *crew) isStalled() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, f := range c.standing {
		if !f.hasEnded() && f.silence() > 3*pingInterval {
			return true
		}
	}
	return false
}

// disband waits for them to exit, so that each removes its browser's profile.
func (c *crew) disband() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, f := range c.standing {
		f.close()
		<-f.ended
	}
}
