package urls

import (
	"net/url"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// Parse returns the URL that a browser would request for target.
func Parse(target string) (*url.URL, error) {
	normal, err := Normal(target)
	if err != nil {
		return nil, err
	}
	return parseNormal(normal)
}

// ResolveRedirect returns the http or https URL that a Location header names.
func ResolveRedirect(base *url.URL, location string) (*url.URL, bool) {
	resolved, err := whatwg.ParseRef(base.String(), location)
	if err != nil || resolved.Scheme() != "http" && resolved.Scheme() != "https" {
		return nil, false
	}
	next, err := parseNormal(resolved.Href(true))
	return next, err == nil
}

// parseNormal reads a URL in a browser's normal form. That form keeps a "%" that
// starts no escape, as in "/100%", which net/url refuses in a path. It also keeps
// "|" and "^", for which net/url would spell the whole path anew and lose a %2F.
func parseNormal(normal string) (*url.URL, error) {
	beforeQuery := strings.IndexByte(normal+"?", '?')
	parsed, err := url.Parse(pathEscaper.Replace(escapeStrayPercents(normal[:beforeQuery])) + normal[beforeQuery:])
	if err != nil {
		return nil, failure.New("bad-url", "%q cannot be requested", Redact(normal)).WithRemedy("check its spelling")
	}
	return parsed, nil
}

var pathEscaper = strings.NewReplacer("|", "%7C", "^", "%5E")

func escapeStrayPercents(text string) string {
	pieces := strings.Split(text, "%")
	for i, piece := range pieces[1:] {
		if _, err := url.PathUnescape("%" + piece); err != nil {
			pieces[i+1] = "25" + piece
		}
	}
	return strings.Join(pieces, "%")
}
