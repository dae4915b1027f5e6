package citations

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzRead(f *testing.F) {
	names := []string{"r.md", "r.txt", "r.html"}
	for kind := range uint8(len(names)) {
		f.Add("A[1]. B.2 ([c](http://a.b)) Lee (2020)\n\n|a|\n|-|\n|<sup>1</sup>|\n\n# Sources\n1. http://a.b\n\n[1] a [2] b", kind)
		f.Add("---\ntitle: T\n---\n> A [1-3, 5]¹² [E-01] 【4†x】 doi:10.1000/x.[^n] (Lee et al., 2020a)\n\n[^n]: <http://a.b>\n\nReferences\nLee, A. (2020a). T. www.a.example", kind)
		f.Add(`<h1>T</h1><p>A<sup><a href="#cite_note-1">[1]</a></sup>. <a href="a.pdf">B</a>.<ol><li id="cite_note-1"><a href="http://a.b">C</a></ol>`, kind)
	}
	f.Add("\r2020)\na\n-|\n^u>1<u>[1]a", uint8(0))
	options := Options{
		Evidence: func(id string) string { return "https://example.com/" + id },
		File:     func(path string) string { return "file:" + path },
	}
	f.Fuzz(func(t *testing.T, source string, kind uint8) {
		doc, err := Load(t.Context(), names[int(kind)%len(names)], []byte(source))
		if err != nil {
			return
		}
		report, last := Read(doc, options), 1+strings.Count(doc.Text, "\n")
		if len(report.Claims) > report.Sentences {
			t.Errorf("%d claims in %d sentences", len(report.Claims), report.Sentences)
		}
		previous := 1
		for _, c := range report.Claims {
			switch {
			case c.Line < previous || c.Line > last:
				t.Errorf("%#v is not in lines %d to %d", c, previous, last)
			case c.URLs == nil || len(c.URLs)+len(c.Markers) == 0 || slices.Contains(c.URLs, ""):
				t.Errorf("%#v cites nothing", c)
			case strings.Contains(c.Text, "\n") || !utf8.ValidString(c.Text):
				t.Errorf("%#v is not one line of text", c)
			}
			previous = c.Line
		}
	})
}
