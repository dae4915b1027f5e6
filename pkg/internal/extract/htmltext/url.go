package htmltext

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// maxBase bounds the base address, which every relative link repeats.
const maxBase = 2048

// baseURL returns the address that relative links start from, or nil when
// they are to stay relative. It never carries credentials.
func (f *facts) baseURL(page *url.URL) *url.URL {
	base, err := parseReference(strings.TrimSpace(f.base))
	if err != nil {
		base = &url.URL{}
	}
	if page != nil {
		base = page.ResolveReference(base)
	}
	base.User, base.Fragment = nil, ""
	if base.Scheme != "http" && base.Scheme != "https" || len(base.String()) > maxBase {
		return nil
	}
	return base
}

// parseReference escapes the path first. One byte that net/url dislikes makes it
// spell the whole path anew, which turns "(" into %28 and %2F into a slash.
func parseReference(reference string) (*url.URL, error) {
	end := strings.IndexAny(reference+"?", "?#")
	path := make([]byte, 0, end)
	for i := range end {
		if c := reference[i]; c <= ' ' || c > '~' || strings.IndexByte("\"<>\\^`{|}", c) >= 0 || isStrayPercent(reference[i:end]) {
			path = fmt.Appendf(path, "%%%02X", c)
		} else {
			path = append(path, c)
		}
	}
	return url.Parse(string(path) + reference[end:])
}

func isStrayPercent(s string) bool {
	return s[0] == '%' && (len(s) < 3 || strings.Trim(s[1:3], "0123456789abcdefABCDEF") != "")
}

// RefreshTarget returns the other page that a Refresh header leads to at once, or "".
func RefreshTarget(header string, page *url.URL) string {
	f := facts{refresh: strings.TrimSpace(header)}
	return f.refreshTarget(f.baseURL(page), page)
}

// maxRefreshDelay is the longest wait, in seconds, that counts as a redirect.
// After a longer one the page was meant to be read.
const maxRefreshDelay = 10

// refreshTarget returns the other page that a meta refresh leads to at once.
func (f *facts) refreshTarget(base, page *url.URL) string {
	delay, address := parseRefresh(f.refresh)
	target, err := parseReference(address)
	if address == "" || delay > maxRefreshDelay || err != nil {
		return ""
	}
	if base != nil {
		target = base.ResolveReference(target)
	}
	if target.Scheme != "http" && target.Scheme != "https" || page != nil && sameDocument(*target, *page) {
		return ""
	}
	// Within a site, a refresh in noscript leads to a page that asks for scripts.
	if f.refreshInNoscript && (page == nil || target.Host == page.Host) {
		return ""
	}
	return target.String()
}

// parseRefresh splits a value such as "0; URL='/next'".
func parseRefresh(content string) (delay float64, address string) {
	i := strings.IndexAny(content, ";, ")
	if i < 0 {
		return 0, ""
	}
	delay, err := strconv.ParseFloat(content[:i], 64)
	if err != nil {
		return 0, ""
	}
	address = strings.TrimLeft(content[i:], ";, \t\n")
	if key, value, ok := strings.Cut(address, "="); ok && strings.EqualFold(strings.TrimSpace(key), "url") {
		address = value
	}
	return delay, strings.Trim(address, "'\" \t\n")
}

func sameDocument(a, b url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) && a.RequestURI() == b.RequestURI()
}
