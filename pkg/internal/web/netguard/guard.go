// Package netguard keeps a URL that came from a page, a search result or a
// project file from reaching this machine or its private network.
//
// # Promises
//
// [Guard.DialContext] judges the very address that it is about to connect to,
// so neither a redirect nor a name that changes its answer gets past it.
// [Guard.CheckHost] is for requests that a proxy will make. It is weaker: the
// proxy resolves the name again, and may get another answer.
package netguard

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Guard admits public addresses, and the hosts that the user named.
type Guard struct {
	names  map[string]bool
	ranges []netip.Prefix
	public *ssrf.Guardian
}

// New returns a guard that also admits each of allowed: a host name, an
// address, a CIDR range or the host of a URL. Any port of such a host is open.
func New(allowed []string) (*Guard, error) {
	g := &Guard{names: map[string]bool{}, public: ssrf.New()}
	for _, entry := range allowed {
		if !g.allow(entry) {
			return nil, failure.New("bad-setting", "%q is not a host or a CIDR range", urls.Redact(entry)).
				WithRemedy("write it like wiki.internal, 127.0.0.1 or 10.0.0.0/8")
		}
	}
	return g, nil
}

func (g *Guard) allow(entry string) bool {
	if prefix, err := netip.ParsePrefix(entry); err == nil {
		g.ranges = append(g.ranges, prefix)
		return true
	}
	host := hostOf(entry)
	if ip, err := netip.ParseAddr(host); err == nil {
		ip = urls.PlainIP(ip)
		g.ranges = append(g.ranges, netip.PrefixFrom(ip, ip.BitLen()))
	} else {
		g.names[urls.CanonicalHost(host)] = true
	}
	return host != ""
}

func hostOf(entry string) string {
	if _, err := netip.ParseAddr(entry); err == nil {
		return entry
	}
	if strings.Contains(entry, "://") {
		return urls.Host(entry)
	}
	if strings.ContainsAny(entry, "/*,") {
		return "" // a mistyped range, a pattern or a list
	}
	return urls.Host("http://" + entry)
}

// Check judges ip, which is what host resolved to.
func (g *Guard) Check(host string, ip netip.Addr) error {
	ip = urls.PlainIP(ip)
	inRange := slices.ContainsFunc(g.ranges, func(r netip.Prefix) bool { return r.Contains(ip) })
	if inRange || g.names[urls.CanonicalHost(host)] || g.public.SafeAddr(urls.BehindNAT64(ip)) == nil {
		return nil
	}
	subject := host + " is"
	if host != ip.String() {
		subject = host + " is at " + ip.String() + ","
	}
	return failure.New("private-address", "%s a loopback, private or reserved address", subject).
		WithRemedy("if you trust it, pass --allow-host %s", host)
}

// DialContext connects as a [net.Dialer] does, but only where Check agrees.
func (g *Guard) DialContext(ctx context.Context, network, hostPort string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return err
		}
		return g.Check(host, target.Addr())
	}}
	return dialer.DialContext(ctx, network, hostPort)
}

// CheckHost judges a host without connecting to it. A name that does not
// resolve here passes, since behind a proxy often no name does.
func (g *Guard) CheckHost(ctx context.Context, host string) error {
	name := urls.CanonicalHost(host)
	switch {
	case g.names[name]:
		return nil
	case name == "localhost" || strings.HasSuffix(name, ".localhost"): // RFC 6761
		return g.Check(host, netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	}
	ips, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	for _, ip := range ips {
		if err := g.Check(host, ip); err != nil {
			return err
		}
	}
	return nil
}
