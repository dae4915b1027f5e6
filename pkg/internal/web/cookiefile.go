package web

import (
	"errors"
	"math"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// Login is the cookies of the user's file. No response changes it.
type Login struct{ jar *cookiejar.Jar }

const exportCookies = "export the cookies again as a Netscape cookies.txt, the format that curl reads"

// ReadLogin reads a Netscape cookie file. No error quotes it.
func ReadLogin(path string) (*Login, error) {
	name := filepath.Base(path)
	file, err := os.Open(path)
	if err != nil {
		return nil, failure.New("bad-cookies", "--cookies %s: %v", name, errors.Unwrap(err)).WithRemedy("check the path")
	}
	defer file.Close()
	data, err := textfile.ReadAll(file, name)
	if err != nil {
		return nil, err
	}
	return parseLogin(name, data, time.Now())
}

func parseLogin(name string, data []byte, now time.Time) (*Login, error) {
	text, problem := textfile.Decode(data)
	if problem != nil {
		return nil, failure.New("bad-cookies", "%s", problem.In(name)).WithRemedy(exportCookies)
	}
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it cannot fail
	live := 0
	for i, line := range strings.Split(textfile.WithLF(text), "\n") {
		line = strings.TrimPrefix(strings.TrimLeft(line, " \t"), "#HttpOnly_")
		if line == "" || line[0] == '#' {
			continue
		}
		origin, cookie, err := parseCookie(line)
		if err != nil {
			return nil, failure.New("bad-cookies", "%s:%d: %v", name, i+1, err).WithRemedy(exportCookies)
		}
		if cookie.Expires.IsZero() || cookie.Expires.After(now) {
			jar.SetCookies(origin, []*http.Cookie{cookie})
			live++
		}
	}
	if live == 0 {
		return nil, failure.New("bad-cookies", "%s holds no cookie, or only expired ones", name).WithRemedy("log in, and " + exportCookies)
	}
	return &Login{jar}, nil
}

// parseCookie reads domain, subdomains, path, secure, expiry, name and value.
func parseCookie(line string) (origin *url.URL, cookie *http.Cookie, err error) {
	fields := strings.Split(strings.TrimRight(line, " \t"), "\t")
	if len(fields) == 6 { // the value is empty
		fields = append(fields, "")
	}
	if len(fields) != 7 {
		return nil, nil, errors.New("a cookie is 7 fields with a tab between them")
	}
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	host := strings.TrimPrefix(fields[0], ".")
	subdomains, knowsSubdomains := parseBool(fields[1])
	secure, knowsSecure := parseBool(fields[3])
	expires, knowsExpiry := parseExpiry(fields[4])
	cookie = &http.Cookie{Path: fields[2], Secure: secure, Expires: expires, Name: fields[5], Value: fields[6]}
	switch {
	case host == "" || strings.ContainsAny(host, `/ "`):
		return nil, nil, errors.New("field 1 is not a domain")
	case !knowsSubdomains:
		return nil, nil, errors.New("field 2, for subdomains, is neither TRUE nor FALSE")
	case !strings.HasPrefix(cookie.Path, "/"):
		return nil, nil, errors.New("field 3, the path, does not start with /")
	case !knowsSecure:
		return nil, nil, errors.New("field 4, for https only, is neither TRUE nor FALSE")
	case !knowsExpiry:
		return nil, nil, errors.New("field 5, the expiry, is not a number of seconds")
	case strings.ContainsFunc(cookie.Name+cookie.Value, unicode.IsControl):
		return nil, nil, errors.New("the name or the value holds a control character")
	}
	if subdomains {
		cookie.Domain = host
	}
	return &url.URL{Scheme: "https", Host: host}, cookie, nil
}

func parseBool(text string) (on, ok bool) {
	on = strings.EqualFold(text, "TRUE")
	return on, on || strings.EqualFold(text, "FALSE")
}

// parseExpiry returns the zero time for a session's cookie, which exporters
// write as 0, -1 or nothing. Some write fractions of a second.
func parseExpiry(text string) (expires time.Time, ok bool) {
	const farOff = 1 << 37
	if text == "" {
		return time.Time{}, true
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(seconds) {
		return time.Time{}, false
	}
	if seconds > 0 {
		expires = time.Unix(int64(min(seconds, farOff)), 0)
	}
	return expires, true
}
