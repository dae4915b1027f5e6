package web

import (
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestLoginScope(t *testing.T) {
	login, err := parseLogin("jar", []byte(".example.com\tTRUE\t/\tFALSE\t0\twide\t1\n"+
		"example.com\tFALSE\t/\tFALSE\t\tnarrow\n"+
		"example.com\tfalse\t/a\ttrue\t99999999999.5\tsecure\t1\n"+
		".com\tTRUE\t/\tFALSE\t0\tsuffix\t1\n"), time.Now())
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string]string{
		"https://example.com/a/b":  "secure wide narrow",
		"http://example.com/a/b":   "wide narrow",
		"https://example.com/ab":   "wide narrow",
		"https://x.example.com/a":  "wide",
		"https://notexample.com/a": "",
	} {
		at, _ := url.Parse(target)
		var names []string
		for _, cookie := range login.jar.Cookies(at) {
			names = append(names, cookie.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s gets %q, want %q", target, got, want)
		}
	}
}

func TestLoginMalformed(t *testing.T) {
	for _, line := range []string{
		"SECRET", "\"SECRET\"\tTRUE\t/\tTRUE\t0\tn\tv", "a.com\tSECRET\t/\tTRUE\t0\tn\tv", "a.com\tTRUE\tSECRET\tTRUE\t0\tn\tv",
		"a.com\tTRUE\t/\tSECRET\t0\tn\tv", "a.com\tTRUE\t/\tTRUE\tSECRET\tn\tv", "a.com\tTRUE\t/\tTRUE\t0\tn\tSECRET\x01",
	} {
		_, err := parseLogin("jar", []byte("\r\n"+line), time.Now())
		if err == nil || !strings.Contains(err.Error(), "jar:2:") || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q: %v", line, err)
		}
	}
}
