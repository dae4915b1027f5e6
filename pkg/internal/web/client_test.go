package web

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// standIn takes the place of the network.
type standIn func(*http.Request) (*http.Response, error)

func (s standIn) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }

func clientOf(t *testing.T, network standIn) *Client {
	c, err := New(settings.Defaults(), nil)
	if err != nil {
		t.Fatal(err)
	}
	c.transport, c.peers.proxy = network, http.ProxyURL(nil)
	return c
}

func answer(status int, header, value string) (*http.Response, error) {
	return &http.Response{StatusCode: status, Header: http.Header{header: {value}}, Body: http.NoBody}, nil
}

func reasonOf(err error) string {
	if failed, ok := errors.AsType[*failure.Error](err); ok {
		return failed.Reason
	}
	return fmt.Sprint(err)
}

func TestRetryAfter(t *testing.T) {
	const s = time.Second
	for value, want := range map[string][]time.Duration{
		"7":                             {0, 7 * s, 14 * s},
		"31":                            {0},
		"99999999999999999999":          {0},
		"Sat, 01 Jan 2000 00:00:09 GMT": {0, 9 * s}, // synctest's clock starts that midnight
	} {
		synctest.Test(t, func(t *testing.T) {
			var tries []time.Duration
			began := time.Now()
			response, err := clientOf(t, func(*http.Request) (*http.Response, error) {
				if tries = append(tries, time.Since(began)); len(tries) == 2 && len(want) == 2 {
					return answer(http.StatusNotFound, "", "")
				}
				return answer(http.StatusTooManyRequests, "Retry-After", value)
			}).Do(t.Context(), Request{URL: "https://a.example/"})
			if err != nil || response.Status < 400 || !slices.Equal(tries, want) {
				t.Errorf("Retry-After %s: tried at %v, want %v; error %v", value, tries, want, err)
			}
		})
	}
}

func TestSecretsStayWithTheirHost(t *testing.T) {
	const key = "s3cr3t/+key"
	for location, follows := range map[string]bool{
		"/moved":                       true,
		"https://b.example/?k=" + key:  false,
		"https://a.example:8443/moved": false,
		"http://a.example/moved":       false,
	} {
		requests := 0
		response, err := clientOf(t, func(*http.Request) (*http.Response, error) {
			if requests++; requests > 1 {
				return answer(http.StatusOK, "", "")
			}
			return answer(http.StatusTemporaryRedirect, "Location", location)
		}).Do(t.Context(), Request{URL: "https://a.example/", Header: http.Header{"X-Key": {key}}, Secrets: []string{key}})
		if follows && response == nil || !follows && (requests > 1 || reasonOf(err) != "unsafe-redirect") {
			t.Errorf("%s: %d requests, error %v", location, requests, err)
		}
	}
}

func TestErrorsHoldNoSecret(t *testing.T) {
	const key = "s3cr3t/+key"
	for _, network := range []standIn{
		func(r *http.Request) (*http.Response, error) { return nil, errors.New(key + r.URL.RawQuery) },
		func(r *http.Request) (*http.Response, error) { return answer(302, "Location", r.URL.String()) },
		func(*http.Request) (*http.Response, error) { return answer(302, "Location", "ftp://x/"+key) },
	} {
		request := Request{URL: "https://me:pa55@a.example/?k=" + url.QueryEscape(key), Secrets: []string{key}}
		_, err := clientOf(t, network).Do(t.Context(), request)
		if err == nil || strings.Contains(err.Error(), "s3cr3t") || strings.Contains(err.Error(), "pa55") {
			t.Errorf("error: %v", err)
		}
	}
}

func TestRedirectedPost(t *testing.T) {
	for status, want := range map[int]string{303: "GET ", 307: "POST form"} {
		var got string
		_, err := clientOf(t, func(r *http.Request) (*http.Response, error) {
			if r.URL.Path == "/" {
				return answer(status, "Location", "/next")
			}
			body, _ := io.ReadAll(r.Body)
			got = r.Method + " " + string(body)
			return answer(http.StatusOK, "", "")
		}).Do(t.Context(), Request{Method: http.MethodPost, URL: "https://a.example/", Body: []byte("form")})
		if err != nil || got != want {
			t.Errorf("after %d: %q, want %q; error %v", status, got, want, err)
		}
	}
}

func TestLookupFailures(t *testing.T) {
	for want, lookup := range map[string]*net.DNSError{
		"no-such-host": {Name: "a.example", IsNotFound: true},
		"dns-error":    {Name: "a.example", IsTemporary: true},
	} {
		_, err := clientOf(t, func(*http.Request) (*http.Response, error) {
			return nil, &net.OpError{Op: "dial", Err: lookup}
		}).Do(t.Context(), Request{URL: "https://a.example/"})
		if got := reasonOf(err); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
