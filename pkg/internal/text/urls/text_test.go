package urls

import "testing"

func TestRedactText(t *testing.T) {
	for text, want := range map[string]string{
		"See https://a.example/?password=x.":                         "See https://a.example/?password=REDACTED.",
		"[https://u:p@a.example/](https://u:p@a.example/a_(b)) then": "[https://a.example/](https://a.example/a_(b)) then",
		`<a href="http://a.example/?a=1&amp;api_key=x&amp;b=2">`:     `<a href="http://a.example/?a=1&amp;api_key=REDACTED&amp;b=2">`,
		"https://a.example/?a=1&b=2&amp;c=3, and password=x":         "https://a.example/?a=1&b=2&amp;c=3, and password=x",
	} {
		if got := RedactText(text); got != want || RedactText(got) != got {
			t.Errorf("%s became %s, not %s", text, got, want)
		}
	}
}
