package urls

import (
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

const redacted = "REDACTED"

// Redact returns url as it may be recorded: without a user name or password,
// and with the value of each parameter that is a credential replaced.
func Redact(url string) string {
	scheme, rest, found := cutScheme(url)
	if !found {
		return url
	}
	authority := rest[:strings.IndexAny(rest+"/", `/\?#`)]
	rest = rest[strings.LastIndexByte(authority, '@')+1:]
	rest, fragment, hasFragment := strings.Cut(rest, "#")
	if path, query, hasQuery := strings.Cut(rest, "?"); hasQuery {
		rest = path + "?" + redactQuery(query)
	}
	if hasFragment {
		rest += "#" + redactQuery(fragment)
	}
	return scheme + rest
}

// cutScheme cuts a URL before its authority. After http and https a browser
// takes any number of slashes, of either kind.
func cutScheme(url string) (scheme, rest string, found bool) {
	name, rest, found := strings.Cut(url, ":")
	if name = strings.ToLower(strings.TrimSpace(name)); name == "http" || name == "https" {
		rest = strings.TrimLeft(rest, `/\`)
	} else {
		_, rest, found = strings.Cut(url, "://")
	}
	return url[:len(url)-len(rest)], rest, found
}

func redactQuery(query string) string {
	const shortestToken = 16
	if !strings.Contains(query, "=") {
		return query
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		if value == "" || strings.HasPrefix(value, redacted) {
			continue
		}
		switch strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "")) {
		case "password", "passwd", "pwd", "secret", "clientsecret", "apikey", "apitoken", "accesstoken",
			"authtoken", "idtoken", "refreshtoken", "privatetoken", "accesskey", "sessionid", "jsessionid", "phpsessid",
			"xamzsignature", "xamzcredential", "xamzsecuritytoken", "xgoogsignature", "xgoogcredential":
			pairs[i] = name + "=" + redacted
		case "token", "key", "auth", "jwt", "sig", "signature":
			// These may also pick the page, so different values must stay different.
			if len(value) >= shortestToken {
				pairs[i] = name + "=" + redacted + "-" + digest.Of(value)[:8]
			}
		}
	}
	return strings.Join(pairs, "&")
}

func withoutTracking(query string) string {
	if query == "" {
		return ""
	}
	return strings.Join(slices.DeleteFunc(strings.Split(query, "&"), isTracking), "&")
}

func isTracking(pair string) bool {
	name, _, _ := strings.Cut(pair, "=")
	switch name = strings.ToLower(name); name {
	case "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "srsltid", "msclkid", "yclid",
		"twclid", "ttclid", "igshid", "mc_cid", "mc_eid", "mkt_tok", "_hsenc", "_hsmi", "_ga", "_gl", "ref_src":
		return true
	}
	return strings.HasPrefix(name, "utm_")
}

// HasRedaction reports whether [Redact] took a credential out of a URL's query.
func HasRedaction(url string) bool { return strings.Contains(url, "="+redacted) }
