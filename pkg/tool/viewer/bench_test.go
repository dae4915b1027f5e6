package viewer

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const largeRun = 100_000

// writeLargeRun writes queries of nine hits, whose results come in reverse.
func writeLargeRun(b *testing.B) string {
	const queries = largeRun / 10
	var run strings.Builder
	for q := range queries {
		fmt.Fprintf(&run, `{"type":"query","q":"advisory locks %d"}`+"\n", q)
	}
	for i := largeRun - queries - 1; i >= 0; i-- {
		result := `"type":"skip","stage":"select","reason":"outranked"`
		if i%9 < 3 {
			result = fmt.Sprintf(`"type":"capture","id":"E-%d","outcome":"new","file":"research/raw/%d.md","sha256":"%064d"`, i, i, i)
		}
		fmt.Fprintf(&run, `{%s,"url":"https://example.com/docs/%d.html","title":"13.3. Explicit Locking","snippet":%q,"rank":%d,"providers":["local"],"q":"advisory locks %d"}`+"\n",
			result, i, strings.Repeat("Locks are held until the session ends. ", 5), i%9+1, i/9)
	}
	name := filepath.Join(b.TempDir(), "run.jsonl")
	write(b, name, run.String(), 0)
	return name
}

func BenchmarkLargeRun(b *testing.B) {
	name := writeLargeRun(b)
	open := func(b *testing.B) harness {
		r := newHarness(b, openFile(b, name), 120, 50)
		r.awaitRecords(largeRun)
		r.current().feed.stop()
		r.shows(fmt.Sprint("1/", largeRun), true)
		return r
	}
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			open(b)
		}
	})
	for _, action := range [][2]string{{"page", "f"}, {"ends", "Gg"}, {"filter", "%c\x1b"}, {"miss", "/zebra\n"}} {
		b.Run(action[0], func(b *testing.B) {
			r := open(b)
			for b.Loop() {
				r.keys(action[1])
				r.finishSearch()
				r.View()
			}
		})
	}
}
