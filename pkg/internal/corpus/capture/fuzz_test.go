package capture

import (
	"strings"
	"testing"
)

// No byte is lost between front matter and body, no body passes for a field, and
// what was read survives being written.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", "text", "---\nurl: u\n", "\uFEFF---\r\n url : a:b\r\ntitle: x\x00---\r\n---\r\nurl: c\n---\n", "---\n---"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		head, body := split(file)
		c, alone := Parse(file), Parse(head)
		if alone.Body += body; head+body != file || c != alone {
			t.Fatalf("%q reads as %+v, but its front matter alone as %+v", file, c, alone)
		}
		once := Parse(string(c.Format()))
		if twice := Parse(string(once.Format())); once.Body != body || twice != once {
			t.Fatalf("%+v is written as %+v, and then as %+v", c, once, twice)
		}
		if titled := Parse(string(Capture{URL: "u", Title: file, Body: file}.Format())); titled.URL != "u" || titled.Body != file || strings.Contains(titled.Title, "\n") {
			t.Fatalf("as a title, %q gives %+v", file, titled)
		}
	})
}
