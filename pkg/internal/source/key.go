package source

import (
	"bytes"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/web"
)

// The reasons after which a service is not asked again.
const (
	badKey       = "bad-key"
	outOfCredits = "out-of-credits"
)

// A keyPlace says where a service's key comes from, and where in a request it goes.
type keyPlace struct {
	variable       string // empty for a service that takes no key
	header, prefix string
	param          string // of the URL, if there is no header
}

func bearer(variable string) keyPlace {
	return keyPlace{variable: variable, header: "Authorization", prefix: "Bearer "}
}

// keyFor returns the key to send to base, which must be allowed to have it.
func (a api) keyFor(base *url.URL, o Options) (string, error) {
	if a.key.variable == "" {
		return "", nil
	}
	home, err := url.Parse(a.home)
	if atHome := err == nil && base.Scheme == "https" && strings.EqualFold(base.Host, home.Host); !atHome && !isLoopback(base) {
		return "", failure.New(badProvider, "the key for %s may go only to its own host over https, or to loopback", a.name).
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

// isLoopback looks up no name, since the answer could change before the request.
func isLoopback(at *url.URL) bool {
	ip, err := netip.ParseAddr(at.Hostname())
	return at.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

// A symptom is how a service says that the key is bad or the credits are spent.
type symptom struct {
	status int
	text   string // in the body, if the status has other meanings too
	reason string
}

func usualSymptoms() []symptom {
	return []symptom{{http.StatusUnauthorized, "", badKey}, {http.StatusPaymentRequired, "", outOfCredits}}
}

// diagnose gives failed the reason of the first symptom that response shows.
func (a api) diagnose(response *web.Response, failed *failure.Error) {
	for _, s := range a.symptoms {
		if s.status != response.Status || !bytes.Contains(bytes.ToLower(response.Body), []byte(strings.ToLower(s.text))) {
			continue
		}
		failed.Reason, failed.Remedy = s.reason, "add credits to the account, or use another provider"
		if s.reason == badKey {
			failed.Remedy = "check the key in " + a.key.variable
		}
		return
	}
}

// isFinal reports whether err means that its provider is of no more use in this run.
func isFinal(err error) bool {
	if err == nil {
		return false
	}
	reason := failure.Record("", err).Reason
	return reason == badKey || reason == outOfCredits
}

// scrub masks the key in what a service said, which may echo it. It comes after
// decoding and before shortening, since either could disguise the key.
func (s *service) scrub(text string) string { return web.Scrub(text, []string{s.key}) }
