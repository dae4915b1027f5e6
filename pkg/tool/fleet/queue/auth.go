package queue

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// authOptions says how to log in. Its errors never repeat the address, which may hold a password.
func authOptions(s settings.Hub) (options []nats.Option, err error) {
	if s.Server == "" {
		return nil, failure.New(failure.Usage, "no server is named").WithRemedy("give --server nats://HOST:PORT, or set CITE_SERVER")
	}
	if strings.Contains(s.Server, "@") {
		return nil, failure.New("bad-setting", "--server cannot hold credentials").
			WithRemedy("put the token or password in CITE_FLEET_TOKEN, and any user in CITE_FLEET_USER")
	}
	remote := false
	for server := range strings.SplitSeq(s.Server, ",") {
		if server = strings.TrimSpace(server); !strings.Contains(server, "://") {
			server = "nats://" + server
		}
		parsed, err := url.Parse(server)
		if err != nil || parsed.Hostname() == "" {
			return nil, failure.New("bad-setting", "--server is not an address").WithRemedy("write it like nats://hub:4222")
		}
		remote = remote || !IsLoopback(parsed.Hostname())
	}
	switch {
	case s.FleetCreds != "":
		login := nats.UserCredentials(s.FleetCreds)
		if err := trySigning(login); err != nil {
			return nil, failure.New("bad-setting", "fleet-creds cannot be used: %v", err).
				WithRemedy("name a NATS user's .creds file, which holds a JWT and a seed")
		}
		options = append(options, login)
	case s.FleetUser != "":
		options = append(options, nats.UserInfo(s.FleetUser, s.FleetToken))
	case s.FleetToken != "":
		options = append(options, nats.Token(s.FleetToken))
	}
	if remote && len(options) > 0 {
		options = append(options, nats.Secure())
	}
	if s.FleetCA != "" {
		options = append(options, nats.RootCAs(s.FleetCA))
	}
	return options, nil
}

// trySigning finds a bad file before it can be taken for a fault of the server's.
func trySigning(login nats.Option) error {
	var options nats.Options
	if err := login(&options); err != nil {
		return err
	}
	_, err := options.SignatureCB(nil)
	return err
}

// IsLoopback reports whether host is surely this machine. It looks no name up.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}
