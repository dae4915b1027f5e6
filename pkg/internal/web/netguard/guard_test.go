package netguard

import (
	"net/netip"
	"strings"
	"testing"
)

// These tests only classify. Nothing here opens a connection.

func admits(t *testing.T, allowed []string, host, ip string) bool {
	t.Helper()
	g, err := New(allowed)
	if err != nil {
		t.Fatal(err)
	}
	return g.Check(host, netip.MustParseAddr(ip)) == nil
}

func TestRanges(t *testing.T) {
	const refused = `127.0.0.1 127.255.0.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1
		169.254.0.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255
		:: ::1 fe80::1 fe80::1%eth0 fd00::1 ff02::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::1`
	const public = `1.1.1.1 172.15.255.255 172.32.0.0 100.128.0.0 2606:4700::1 ::ffff:1.1.1.1 64:ff9b::1.1.1.1`
	for want, ips := range map[bool]string{false: refused, true: public} {
		for ip := range strings.FieldsSeq(ips) {
			if got := admits(t, nil, "example.com", ip); got != want {
				t.Errorf("%s: admitted = %v", ip, got)
			}
		}
	}
}

func TestAllowance(t *testing.T) {
	for _, test := range []struct {
		allowed, host, ip string
		want              bool
	}{
		{"Wiki.Internal", "wiki.internal.", "10.0.0.1", true},
		{"wiki.internal:8080", "wiki.internal", "10.0.0.1", true},
		{"https://user:pw@wiki.internal/page", "wiki.internal", "10.0.0.1", true},
		{"wiki.internal", "sub.wiki.internal", "10.0.0.1", false},
		{"wiki.internal", "10.0.0.1", "10.0.0.1", false},
		{"10.0.0.0/24", "wiki.internal", "10.0.0.255", true},
		{"10.0.0.0/24", "wiki.internal", "::ffff:10.0.0.1", true},
		{"10.0.0.0/24", "wiki.internal", "10.0.1.0", false},
		{"10.0.0.1", "10.0.0.2", "10.0.0.2", false},
		{"::1", "::1", "::1", true},
		{"http://[::1]:8080/", "::1", "::1", true},
	} {
		if got := admits(t, []string{test.allowed}, test.host, test.ip); got != test.want {
			t.Errorf("%+v: admitted = %v", test, got)
		}
	}
}

func TestMistypedAllowance(t *testing.T) {
	for _, entry := range []string{"10.0.0.0/33", "*.internal", "a,b", "two words", "ftp://host"} {
		if _, err := New([]string{entry}); err == nil {
			t.Errorf("%q was accepted", entry)
		}
	}
}
