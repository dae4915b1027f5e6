package web

import (
	"testing"

	"github.com/citekit/citekit/pkg/internal/text/urls"
)

func TestPathKeepsItsSpelling(t *testing.T) {
	for path, want := range map[string]string{
		"/Go_(é)":       "/Go_(%C3%A9)",
		"/a%2Fb_(c)|d^": "/a%2Fb_(c)%7Cd%5E",
		"/100%?a|b":     "/100%25?a|b",
	} {
		got, err := urls.Parse("https://example.com" + path)
		if err != nil || got.RequestURI() != want {
			t.Errorf("%s: got %v, %v; want %s", path, got, err, want)
		}
	}
}
