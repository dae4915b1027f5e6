package websearch

import (
	"bytes"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/source"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/web"
)

// A keySpec says where a service's key comes from, and where in a request it goes.
type keySpec struct {
	variable       string // empty for a service that takes no key
	header, prefix string
	param          string // of the URL, if there is no header
}

func bearer(variable string) keySpec {
	return keySpec{variable: variable, header: "Authorization", prefix: "Bearer "}
}

// keyFor returns the key to send to base, which must be allowed to have it.
func (a api) keyFor(base *url.URL, o source.Options) (string, error) {
	if a.key.variable == "" {
		return "", nil
	}
	defaultURL, err := url.Parse(a.defaultURL)
	if isOwnHost := err == nil && base.Scheme == "https" && strings.EqualFold(base.Host, defaultURL.Host); !isOwnHost && !isLoopback(base) {
		return "", failure.New(source.BadProvider, "the key for %s may go only to its own host over https, or to loopback", a.name).
			WithRemedy("name the provider as %s, with no address", a.name)
	}
	key := o.Settings.Key(a.name)
	if a.custom {
		key = os.Getenv(a.key.variable)
	}
	if key = strings.TrimSpace(key); key == "" {
		return "", failure.New("missing-key", "the provider %s needs an API key", a.name).WithRemedy("set %s", a.key.variable)
	}
	return key, nil
}

// isLoopback reports whether a URL names this machine. It resolves no name, since
// the answer could change before the request.
func isLoopback(at *url.URL) bool {
	ip, err := netip.ParseAddr(at.Hostname())
	return at.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

// A keyError is how a service says that the key is bad or the credits are spent.
type keyError struct {
	status int
	text   string // in the body, if the status has other meanings too
	reason string
}

func standardKeyErrors() []keyError {
	return []keyError{{http.StatusUnauthorized, "", source.BadKey}, {http.StatusPaymentRequired, "", source.OutOfCredits}}
}

// classifyKeyError sets the reason and remedy of failed, if the response says that
// the key is bad or the credits are spent.
func (a api) classifyKeyError(response *web.Response, failed *failure.Error) {
	for _, s := range a.keyErrors {
		if s.status != response.Status || !bytes.Contains(bytes.ToLower(response.Body), []byte(strings.ToLower(s.text))) {
			continue
		}
		failed.Reason, failed.Remedy = s.reason, "add credits to the account, or use another provider"
		if s.reason == source.BadKey {
			failed.Remedy = "check the key in " + a.key.variable
		}
		return
	}
}
