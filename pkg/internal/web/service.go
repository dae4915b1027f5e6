package web

import (
	"net/url"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/netguard"
)

// HasCredentials reports whether target holds a user name, a password or a token.
func HasCredentials(target string) bool {
	parsed, err := Parse(target)
	return address.Redact(target) != target || err == nil && parsed.User != nil
}

// IsShareable reports whether a third party may be told of target: nothing in
// its spelling is secret or private.
func IsShareable(target string) bool {
	parsed, err := Parse(target)
	return err == nil && !HasCredentials(target) && !netguard.LooksPrivate(parsed.Hostname())
}

// MayHoldKey reports whether the key of the service at home may be sent to at.
func MayHoldKey(at, home *url.URL) bool {
	return at.Scheme == "https" && at.Host == home.Host || netguard.IsLoopback(at.Hostname())
}
