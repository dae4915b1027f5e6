package urls

import (
	"net/netip"
	"strings"

	"code.dny.dev/ssrf"
)

// LooksPrivate reports whether the spelling of host alone shows that it is not
// on the public web. Nothing is looked up.
func LooksPrivate(host string) bool {
	if ip, ok := parseIPLiteral(host); ok {
		return ssrf.New().SafeAddr(BehindNAT64(ip)) != nil
	}
	name := CanonicalHost(host)
	dot := strings.LastIndexByte(name, '.')
	switch name[dot+1:] {
	case "localhost", "local", "localdomain", "internal", "intranet", "private", "corp", "home", "lan", "arpa", "test", "onion":
		return true
	}
	return dot < 0
}

// IsLoopback reports whether host spells this machine.
func IsLoopback(host string) bool {
	ip, ok := parseIPLiteral(host)
	return ok && ip.IsLoopback() || CanonicalHost(host) == "localhost"
}

func parseIPLiteral(host string) (netip.Addr, bool) {
	ip, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return PlainIP(ip), err == nil
}
