package urls

import (
	"strings"

	"golang.org/x/net/publicsuffix"
)

const archiveHost = "web.archive.org"

// Site returns who speaks on a page: the registered domain, by the public
// suffix list, and on a code host the account. For a local file it is the top
// folder.
func Site(url string) string {
	host := strings.TrimSuffix(Host(url), ".")
	if host == "" {
		top, _, inFolder := strings.Cut(url, "/")
		if IsFile(url) && !inFolder {
			return "file:" // nothing shows that two loose files have two authors
		}
		return top
	}
	if _, archived, ok := strings.Cut(url, "/http"); ok && host == archiveHost {
		return Site("http" + archived) // a snapshot speaks for the page that it is of
	}
	if home := codeHost(strings.TrimPrefix(host, "www.")); home != "" {
		account, _, _ := strings.Cut(strings.TrimPrefix(Path(url), "/"), "/")
		return strings.TrimSuffix(home+"/"+strings.ToLower(account), "/")
	}
	return registeredDomain(host)
}

// SiteOfHost returns the [Site] of every page of a host, if they all have one.
func SiteOfHost(host string) (site string, fixed bool) {
	if host = strings.TrimSuffix(host, "."); host == "" || host == archiveHost || codeHost(strings.TrimPrefix(host, "www.")) != "" {
		return "", false
	}
	return registeredDomain(host), true
}

func registeredDomain(host string) string {
	if isIP(host) {
		return host
	}
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil {
		return host
	}
	if account, ok := strings.CutSuffix(site, ".github.io"); ok {
		return "github.com/" + account
	}
	return site
}

func codeHost(host string) string {
	switch host {
	case "github.com", "gist.github.com", "raw.githubusercontent.com", "gist.githubusercontent.com":
		return "github.com"
	case "gitlab.com", "codeberg.org", "bitbucket.org", "git.sr.ht", "huggingface.co":
		return host
	}
	return ""
}

// Scope is a part of the web: a host with its subdomains, or one host's subtree.
type Scope struct{ host, path string }

// ParseScope reads "host" or "host/path". A scheme and "www." change nothing.
func ParseScope(text string) (Scope, bool) {
	if !strings.Contains(text, "://") {
		text = "https://" + strings.TrimPrefix(text, "*.")
	}
	p, ok := split(text)
	return Scope{strings.TrimPrefix(withoutPort(p.host), "www."), strings.TrimRight(p.path, "/")}, ok
}

// Holds reports whether the page at url lies in the scope.
func (s Scope) Holds(url string) bool {
	p, ok := split(url)
	host := strings.TrimPrefix(withoutPort(p.host), "www.")
	if s.path == "" {
		return ok && (host == s.host || strings.HasSuffix(host, "."+s.host))
	}
	return host == s.host && (p.path == s.path || strings.HasPrefix(p.path, s.path+"/"))
}
