// Package scholar asks services about papers: it searches arXiv, and asks Crossref
// whether a paper was retracted.
package scholar

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/internal/web"
)

// crossrefInterval is the public pool's limit: five requests a second, one at a time.
const crossrefInterval = time.Second / 5

var doiPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/(10\.\d{4,9}/\S+)$`) })

// DOI returns the DOI in a resolver's or a publisher's URL, or "".
func DOI(link string) string {
	path, err := url.PathUnescape(urls.Path(link))
	match := doiPattern().FindStringSubmatch(path)
	if err != nil || match == nil {
		return ""
	}
	doi := strings.ToLower(match[1])
	for _, suffix := range []string{"/", ".pdf", "/full", "/abstract", "/pdf"} {
		doi = strings.TrimSuffix(doi, suffix)
	}
	return doi
}

// Crossref asks about each DOI once. It is not safe for concurrent use.
type Crossref struct {
	web   *web.Client
	base  string
	next  time.Time
	cache map[string]retraction
}

type retraction struct {
	notice string
	err    error
}

// NewCrossref returns a client for Crossref, or for the address in the settings.
func NewCrossref(s *settings.Values) (*Crossref, error) {
	base := strings.TrimRight(cmp.Or(s.CrossrefURL, "https://api.crossref.org"), "/")
	client, err := web.New(s, []string{base})
	return &Crossref{web: client, base: base, cache: map[string]retraction{}}, err
}

// Retraction describes the notice that retracts a paper, or returns "" if there
// is none. A DOI that Crossref does not know is an error: other agencies issue them too.
func (c *Crossref) Retraction(ctx context.Context, doi string) (string, error) {
	a, asked := c.cache[doi]
	if !asked {
		a.notice, a.err = c.ask(ctx, doi)
		c.cache[doi] = a
	}
	return a.notice, a.err
}

func (c *Crossref) ask(ctx context.Context, doi string) (string, error) {
	select {
	case <-time.After(time.Until(c.next)):
	case <-ctx.Done():
		return "", ctx.Err()
	}
	c.next = time.Now().Add(crossrefInterval)
	response, err := c.web.Do(ctx, web.Request{URL: c.base + "/works/" + strings.ReplaceAll(url.PathEscape(doi), "%2F", "/")})
	if err != nil {
		return "", err
	}
	work := gjson.GetBytes(response.Body, "message")
	switch {
	case response.Status == http.StatusNotFound:
		return "", errors.New("it does not know this DOI")
	case response.Status != http.StatusOK:
		return "", fmt.Errorf("it answered HTTP %d", response.Status)
	case !work.Get("DOI").Exists():
		return "", errors.New("its answer is not a work")
	}
	// Corrections stand in the same list.
	for _, update := range work.Get("updated-by").Array() {
		if kind := update.Get("type").Str; kind == "retraction" || kind == "withdrawal" || kind == "removal" {
			day, _, _ := strings.Cut(update.Get("updated.date-time").Str, "T")
			return fmt.Sprintf("%s was retracted on %s; the notice is %s", doi, cmp.Or(day, "an unknown day"), update.Get("DOI").Str), nil
		}
	}
	return "", nil
}
