package ledger

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gowebpki/jcs"
	"github.com/tidwall/gjson"
)

// Each line is an entry, blank or named as damage, as encoding/json sees it. An
// entry's canonical form is stable, and is RFC 8785's where that has one.
func FuzzParse(f *testing.F) {
	f.Add(strings.Join(chained("a", "é\n"), ""))
	f.Add("\uFEFF{\"b\":[1.0,-0,1e21,{}],\"\\u0061\":\"\\/\",\"a\":null}\r\n\n[]\n{\"a\":\"\\ud800\"}\n{\"seq\":")
	f.Fuzz(func(t *testing.T, text string) {
		l, objects, others := Parse(text), 0, 0
		for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
			if line = strings.TrimSpace(line); json.Valid([]byte(line)) && line[0] == '{' && strings.ToValidUTF8(line, "") == line {
				objects++
			} else if line != "" {
				others++
			}
		}
		if len(l.Entries) != objects || len(l.Unparsed) != others {
			t.Fatalf("%d entries and %d unparsed, want %d and %d", len(l.Entries), len(l.Unparsed), objects, others)
		}
		for _, e := range l.Entries {
			canonical := string(appendObject(nil, gjson.Parse(e.Text)))
			if again := string(appendObject(nil, gjson.Parse(canonical))); again != canonical || Hash(canonical) != Hash(e.Text) {
				t.Fatalf("%s becomes %s, and then %s", e.Text, canonical, again)
			}
			if want, err := jcs.Transform([]byte(e.Text)); err == nil && !strings.ContainsRune(string(want), '\uFFFD') && string(want) != canonical {
				t.Fatalf("%s becomes %s, want %s", e.Text, canonical, want)
			}
		}
		if written := Parse(strings.Join(chained(text, text), "")); len(written.Entries) != 2 || written.Verify(Head{}) != nil {
			t.Fatalf("a chain that holds %q is broken", text)
		}
	})
}
