package urls

import "testing"

func TestPathKeepsItsSpelling(t *testing.T) {
	for path, want := range map[string]string{
		"/Go_(é)":       "/Go_(%C3%A9)",
		"/a%2Fb_(c)|d^": "/a%2Fb_(c)%7Cd%5E",
		"/100%?a|b":     "/100%25?a|b",
	} {
		got, err := Parse("https://example.com" + path)
		if err != nil || got.RequestURI() != want {
			t.Errorf("%s: got %v, %v; want %s", path, got, err, want)
		}
	}
}

func TestParse(t *testing.T) {
	for typed, want := range map[string]string{
		"HTTP://Bücher.example:80/a/../Go_(game)#x": "http://xn--bcher-kva.example/Go_(game)",
		"https://a.example/café au lait?q=é":        "https://a.example/caf%C3%A9%20au%20lait?q=%C3%A9",
		"https://a.example/100%/a%2Fb?p=5%":         "https://a.example/100%25/a%2Fb?p=5%",
		"http://0x7f.1/":                            "http://127.0.0.1/",
	} {
		if got, err := Parse(typed); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", typed, got, err, want)
		}
	}
}
