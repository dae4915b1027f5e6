package web

import (
	"bytes"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode"
)

func FuzzLogin(f *testing.F) {
	f.Add([]byte("# Netscape\r\n#HttpOnly_.example.com\tTRUE\t/\tFALSE\t0\tname\tSECRET\n.org\tTRUE\t/\tfalse\t1e12\twide\n"))
	f.Add([]byte("example.com\tSECRET\t/\tTRUE\t-1\tn\tv"))
	f.Fuzz(func(t *testing.T, data []byte) {
		login, err := parseLogin("jar", data, time.Unix(1e9, 0))
		if err != nil {
			if strings.Contains(err.Error(), "SECRET") {
				t.Errorf("the error quotes the file: %v", err)
			}
			return
		}
		for _, cookie := range login.jar.Cookies(&url.URL{Scheme: "https", Host: "example.com", Path: "/"}) {
			if strings.ContainsFunc(cookie.Name+cookie.Value, unicode.IsControl) {
				t.Errorf("%q could break out of its header", cookie)
			}
		}
		leaked := login.jar.Cookies(&url.URL{Scheme: "https", Host: "stranger.org", Path: "/"})
		if len(leaked) > 0 && !bytes.Contains(bytes.ToLower(data), []byte("stranger")) {
			t.Errorf("a site that the file does not name gets %q", leaked)
		}
	})
}
