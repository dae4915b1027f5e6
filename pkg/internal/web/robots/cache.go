package robots

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/web"
)

const (
	parsedBytes = 512 << 10 // the RFC asks for at least 500 KiB

	rulesLast   = 24 * time.Hour
	failureLast = time.Minute

	// When the cache holds this many bytes, it starts afresh.
	maxHeld      = 16 << 20
	siteOverhead = 400
)

// Cache asks each site for its rules once. It may be used from any goroutine.
type Cache struct {
	client *web.Client
	gate   web.Gate
	agents []string

	asking singleflight.Group
	mu     sync.Mutex
	sites  map[string]answer
	held   int
}

type answer struct {
	rules   Rules
	err     error
	expires time.Time
}

// NewCache returns a cache whose own requests pass gate. For agents, see [Parse].
func NewCache(client *web.Client, gate web.Gate, agents ...string) *Cache {
	return &Cache{client: client, gate: gate, agents: agents, sites: map[string]answer{}}
}

// Check returns nil if page may be fetched. When the site cannot be reached at
// all, the error is that cause, not one about robots.txt.
func (c *Cache) Check(ctx context.Context, page *url.URL) error {
	site := c.answerOf(ctx, page.Scheme+"://"+page.Host)
	if site.err != nil || site.rules.Allows(page.RequestURI()) {
		return site.err
	}
	return failure.New("robots-disallowed", "the robots.txt of %s disallows %s", page.Host, page.EscapedPath()).
		WithRemedy("cite another source, or pass --ignore-robots if you have the right to fetch it")
}

func (c *Cache) answerOf(ctx context.Context, origin string) answer {
	site, _, _ := c.asking.Do(origin, func() (any, error) {
		site, known := c.recall(origin)
		if !known {
			// The answer is for every page of the site, not only the one that waits.
			site.rules, site.err = c.ask(context.WithoutCancel(ctx), origin)
			c.remember(origin, site)
		}
		return site, nil
	})
	return site.(answer)
}

func (c *Cache) recall(origin string) (answer, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	site := c.sites[origin]
	return site, time.Now().Before(site.expires)
}

func (c *Cache) remember(origin string, site answer) {
	site.expires = time.Now().Add(rulesLast)
	if site.err != nil {
		site.expires = time.Now().Add(failureLast)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held > maxHeld {
		clear(c.sites)
		c.held = 0
	}
	c.sites[origin] = site
	c.held += siteOverhead + len(origin) + site.rules.size()
}

func (c *Cache) ask(ctx context.Context, origin string) (Rules, error) {
	response, err := c.client.Do(ctx, web.Request{URL: origin + Path, Truncate: parsedBytes, Gate: c.gate})
	switch {
	case err != nil:
		return Rules{}, interpret(origin, err)
	case response.Status >= http.StatusInternalServerError, response.Status == http.StatusTooManyRequests:
		return Rules{}, unreachable("%s%s answers HTTP %d", origin, Path, response.Status)
	case response.Status >= http.StatusMultipleChoices:
		return Rules{}, nil
	}
	text := string(response.Body)
	if len(text) == parsedBytes {
		text = text[:strings.LastIndexAny(text, "\r\n")+1] // half a rule says something else
	}
	return Parse(text, c.agents...), nil
}

// interpret says what a failed request for robots.txt means for a site's pages.
func interpret(origin string, err error) error {
	if failed, ok := errors.AsType[*failure.Error](err); ok {
		switch failed.Reason {
		case "too-many-redirects", "bad-redirect":
			return nil // the RFC counts the file as absent
		case "cut-off", "bad-response":
			return unreachable("%s%s cannot be read (%v)", origin, Path, err)
		}
	}
	return err
}

func unreachable(format string, args ...any) error {
	return failure.New("robots-unreachable", format+", so no page of the site may be fetched", args...).
		WithRemedy("try again later, or pass --ignore-robots")
}
