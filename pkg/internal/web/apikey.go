package web

import (
	"net/url"

	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// MayHoldKey reports whether the key of the service at home may be sent to at.
func MayHoldKey(at, home *url.URL) bool {
	return at.Scheme == "https" && at.Host == home.Host || urls.IsLoopback(at.Hostname())
}
