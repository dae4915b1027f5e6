package capture

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/testscripts/soak"
)

func TestFormat(t *testing.T) {
	got := string(Capture{URL: "u", Title: "a\r\n---\nurl: b", Body: Body("x\r\ny\r")}.Format())
	want := "---\nurl: u\nretrieved: \ncommand: \nstatusCode: \ntransport: \ncompleteness: \ntitle: a --- url: b\n---\nx\ny\n\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTitleCannotChangeOtherFields(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`(\n|\r|---|url: x| ){0,8}`))
	soak.Check(t, func(t *rapid.T) {
		want := Capture{URL: "https://a.example:8/", Completeness: "full", Title: text.Draw(t, "title"), Body: Body(text.Draw(t, "body"))}
		got := Parse(string(want.Format()))
		if got.Title = want.Title; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestParse(t *testing.T) {
	for file, want := range map[string]Capture{
		"\uFEFF---\r\nurl: a\r\nstray\r\n url : b:c\r\n---\r\nx": {URL: "b:c", Body: "x"},
		"---\nurl: a\n": {Body: "---\nurl: a\n"},
		"":              {},
	} {
		if want.Completeness = "unspecified"; Parse(file) != want {
			t.Errorf("%q gives %q, want %q", file, Parse(file), want)
		}
	}
}

func TestName(t *testing.T) {
	for want, c := range map[string]Capture{
		"rate-limits-example": {URL: "https://docs.example.com/x", Title: "../Rate Limits!"},
		"page-example":        {URL: "https://example.com/x", Title: "速率"},
		"name-com1-example":   {URL: "https://example.com/a/COM1/"},
		"localhost-page":      {URL: "http://localhost:8/"},
		"a-md-page":           {URL: "file:docs/a.md"},
	} {
		c.Retrieved = "2026-01-02"
		if want = "2026-01-02-" + want + "-" + digest.Of(c.URL)[:8]; c.Name(1) != want+".md" || c.Name(2) != want+".r2.md" {
			t.Errorf("got %s and %s, want %s", c.Name(1), c.Name(2), want)
		}
	}
}

func TestExtension(t *testing.T) {
	for media, want := range map[string]string{"Text/HTML; charset": "html", "application/ld+json": "json", "text/x-go": "txt", "../x": "bin"} {
		if got := Extension(media); got != want {
			t.Errorf("%q gives %q, want %q", media, got, want)
		}
	}
}
