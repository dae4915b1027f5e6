package urls

import "testing"

func TestLooksPrivateAndIsLoopback(t *testing.T) {
	for host, want := range map[string]struct{ private, loopback bool }{
		"example.com":           {},
		"local.example.com":     {},
		"localhost.example.com": {},
		"127.0.0.1.example.com": {},
		"8.8.8.8":               {},
		"wiki":                  {private: true},
		"Wiki.Internal.":        {private: true},
		"nas.home.arpa":         {private: true},
		"10.1.2.3":              {private: true},
		"[fd00::1]":             {private: true},
		"::ffff:192.168.0.1":    {private: true},
		"localhost":             {private: true, loopback: true},
		"127.0.0.2":             {private: true, loopback: true},
		"[::1]":                 {private: true, loopback: true},
	} {
		if private, loopback := LooksPrivate(host), IsLoopback(host); private != want.private || loopback != want.loopback {
			t.Errorf("%s: private %t, loopback %t; want %+v", host, private, loopback, want)
		}
	}
}
