package indexcache

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/search/index"
	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/testscripts/soak"
)

// A model writes a corpus without syncing it, and knows what is current.
type model struct {
	rapid.TB
	dir           string
	head          ledger.Head
	history, rows string
	current       map[string]int // by URL, the number in texts
	texts         []string
}

func newModel(t rapid.TB, dir string) *model {
	m := &model{TB: t, dir: dir, current: map[string]int{}}
	m.must(os.MkdirAll(m.path(project.Raw), 0o777))
	return m
}

func (m *model) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *model) path(name string) string { return filepath.Join(m.dir, name) }

func fileOf(n int) string { return fmt.Sprintf("%s/%d.md", project.Raw, n) }

func (m *model) enter(e ledger.Entry) {
	e.At = "2026-01-01T00:00:00.000Z"
	m.head.Append(&e)
	m.history += e.Text + "\n"
	m.must(os.WriteFile(m.path(project.Ledger), []byte(m.history), 0o666))
}

func (m *model) record(url, text string, hashed bool) {
	n, file := len(m.texts), capture.Capture{URL: url, Body: text}.Format()
	m.texts, m.current[url] = append(m.texts, text), n
	m.must(os.WriteFile(m.path(fileOf(n)), file, 0o666))
	entry := ledger.Entry{Op: ledger.Scrape, URL: url, Raw: fileOf(n)}
	if hashed {
		entry.BodySHA256 = digest.Of(file)
	}
	m.enter(entry)
	m.rows += fmt.Sprintf("| E-%02d | 2026-01-01 | S | %s | x | %s |\n", n+1, url, fileOf(n))
	m.must(os.WriteFile(m.path(project.Evidence), []byte(strings.TrimSpace(table.Evidence.Header())+"\n"+m.rows), 0o666))
}

// redact does as a pull of someone else's redaction would: it leaves the cache.
func (m *model) redact(url string) {
	m.enter(ledger.Entry{Op: ledger.Redact, URL: url, Raw: fileOf(m.current[url])})
	m.must(os.Remove(m.path(fileOf(m.current[url]))))
	delete(m.current, url)
}

func (m *model) cached(pattern string) []string {
	names, err := filepath.Glob(m.path(project.Index + "/" + pattern))
	m.must(err)
	return names
}

func (m *model) search(query string) (found []string, err error) {
	results, err := New(m.dir, func(problems []error) {
		if len(problems) > 0 {
			m.Errorf("left out: %v", problems)
		}
	}).Search(context.Background(), query, 8, 2)
	for _, r := range results {
		found = append(found, fmt.Sprint(r.Page.File, r.Start, r.Heading, r.Text))
	}
	return found, err
}

// check compares two searches at once with an index in memory.
func (m *model) check(query string) {
	numbers := slices.Sorted(maps.Values(m.current))
	fresh, err := index.Build(context.Background(), len(numbers), func(i int) index.Document { return index.Document{Text: m.texts[numbers[i]]} })
	m.must(err)
	matches, err := fresh.Search(query, 8, 2)
	m.must(err)
	var want []string
	for _, match := range matches {
		p, err := match.In(m.texts[numbers[match.Document]])
		m.must(err)
		want = append(want, fmt.Sprint(fileOf(numbers[match.Document]), p.Start, p.Heading, p.Text))
	}
	var searching sync.WaitGroup
	for range 2 {
		searching.Go(func() {
			if got, err := m.search(query); err != nil || !slices.Equal(got, want) {
				m.Errorf("got  %q, %v\nwant %q", got, err, want)
			}
		})
	}
	searching.Wait()
}

func (m *model) damage(t *rapid.T) {
	name := rapid.SampledFrom(m.cached("*")).Draw(t, "file")
	data, err := os.ReadFile(name)
	m.must(err)
	m.must(os.Remove(name))
	at := rapid.IntRange(0, len(data)).Draw(t, "at")
	if how := rapid.SampledFrom([]string{"delete", "cut", "flip", "flip the end"}).Draw(t, "damage"); how == "cut" {
		m.must(os.WriteFile(name, data[:at], 0o666))
	} else if how != "delete" && len(data) > 0 {
		if how == "flip the end" { // which only a search reads
			at = len(data)
		}
		data[min(at, len(data)-1)] ^= 1
		m.must(os.WriteFile(name, data, 0o666))
	}
}

func TestFollowsCorpus(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"lock ", "rows ", "table ", "wait. ", "\n\n# ", "\n\n", strings.Repeat("The lock is held. ", 30)})
	urls := rapid.SampledFrom([]string{"https://a.example/", "https://b.example/", "https://c.example/", "https://d.example/"})
	soak.Check(t, func(r *rapid.T) {
		m := newModel(r, t.TempDir())
		for range 8 {
			url := urls.Draw(r, "url")
			_, recorded := m.current[url]
			switch step := rapid.SampledFrom([]string{"record", "damage", "record", "redact"}).Draw(r, "step"); {
			case step == "damage" && len(m.cached("*")) > 0:
				m.damage(r)
			case step == "redact" && recorded:
				m.redact(url)
			default:
				m.record(url, strings.Join(rapid.SliceOfN(pieces, 0, 30).Draw(r, "text"), ""), rapid.Bool().Draw(r, "hashed"))
			}
			m.check(rapid.SampledFrom([]string{"lock", "table rows", "wait lock"}).Draw(r, "query"))
		}
	})
}

func TestAddingPagesKeepsSegmentsFewAndOldOnesWhole(t *testing.T) {
	m := newModel(t, t.TempDir())
	m.record("https://large.example/", strings.Repeat("The lock is held.\n\n", 3000), true)
	_, err := m.search("lock")
	m.must(err)
	large := m.cached("*.segment")
	for n := range 40 {
		m.record(fmt.Sprint("https://small.example/", n), "A row.", true)
		_, err := m.search("row")
		m.must(err)
	}
	if now := m.cached("*.segment"); len(large) != 1 || !slices.Contains(now, large[0]) || len(now) > 12 {
		t.Errorf("the segments were %q, and are %q", large, now)
	}
}

func TestKilledSearchIsTakenUp(t *testing.T) {
	m := newModel(t, t.TempDir())
	m.record("https://a.example/", "A lock.", true)
	_, err := m.search("lock")
	m.must(err)
	want := m.cached("*")
	// It had saved its segment, and died while it wrote the list.
	m.must(os.Rename(m.path(project.Index+"/"+listName), m.path(project.Index+"/"+atomicfile.TempPrefix+"list")))
	if found, err := m.search("lock"); err != nil || len(found) != 1 || !slices.Equal(m.cached("*"), want) {
		t.Errorf("found %q, %v; the cache holds %q, not %q", found, err, m.cached("*"), want)
	}
}

func TestPulledRedactionLeavesTheCache(t *testing.T) {
	m := newModel(t, t.TempDir())
	m.record("https://kept.example/", strings.Repeat("The lock is held.\n\n", 100), true)
	m.record("https://gone.example/", "A secret lock.", true)
	m.check("secret")
	before := m.cached("*.segment")
	m.redact("https://gone.example/")
	m.check("secret")
	if after := m.cached("*.segment"); len(before) == 0 || slices.ContainsFunc(before, func(name string) bool { return slices.Contains(after, name) }) {
		t.Errorf("the segments were %q, and are %q", before, after)
	}
}

func TestSegmentOfDeletedCaptureIsNotSaved(t *testing.T) {
	m := newModel(t, t.TempDir())
	m.record("https://a.example/", "A lock.", true)
	f, err := openFolder(m.dir)
	m.must(err)
	for saved, file := range []string{fileOf(1), fileOf(0)} {
		if _, _, _ = f.saveSegment([]byte("words"), []string{file}); len(m.cached("*")) != saved {
			t.Errorf("after %s the cache holds %q", file, m.cached("*"))
		}
	}
}
