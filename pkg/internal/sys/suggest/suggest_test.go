package suggest

import (
	"strings"
	"testing"
)

func TestClose(t *testing.T) {
	names := strings.Fields("check seal merge trust collect refresh research redact dry-run")
	for typed, want := range map[string]string{
		"chek": "check", "CHEKC": "check", "sael": "seal", "colllectt": "collect", "dry": "dry-run",
		"crawl": "", "read": "", "serve": "", "test": "", "re": "", "x": "", "": "",
	} {
		if got, found := Close(typed, names); got != want || found != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", typed, got, found, want)
		}
	}
}

func TestHint(t *testing.T) {
	few, many := []string{"jobs", "ab"}, strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	for _, c := range []struct {
		typed string
		names []string
		want  string
	}{
		{"JBOS", few, "did you mean jobs?"},
		{"x", few, "use one of: jobs, ab"},
		{"", few, "use one of: jobs, ab"},
		{"timeout", many, "use one of: " + strings.Join(many[:24], ", ") + ", and 2 more"},
	} {
		if got := Hint(c.typed, c.names); got != c.want {
			t.Errorf("%q gives %q, want %q", c.typed, got, c.want)
		}
	}
}
