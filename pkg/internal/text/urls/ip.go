package urls

import (
	"net/netip"
	"strings"

	"code.dny.dev/ssrf"
)

// CanonicalHost returns a host name in lower case and with no final dot.
func CanonicalHost(host string) string { return strings.TrimSuffix(strings.ToLower(host), ".") }

// PlainIP returns an address with no zone, and as IPv4 if it maps one.
func PlainIP(ip netip.Addr) netip.Addr { return ip.WithZone("").Unmap() }

// BehindNAT64 returns the IPv4 address that ip stands for, if it stands for
// one. On a network with only IPv6, that is how most of the web is reached.
func BehindNAT64(ip netip.Addr) netip.Addr {
	if !ssrf.IPv6NAT64Prefix.Contains(ip) {
		return ip
	}
	return netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
}
