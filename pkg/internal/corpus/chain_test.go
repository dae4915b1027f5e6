package corpus

import (
	"os"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

func TestReplacedLedger(t *testing.T) {
	f, other := newFixture(t), newFixture(t)
	must(t, f.store("b"))
	must(t, other.store("x"))
	// As a checkout would, under a writer that remembers a ledger of equal length.
	must(t, os.RemoveAll(f.dir+"/"+project.Research))
	must(t, os.CopyFS(f.dir, os.DirFS(other.dir)))
	if must(t, f.store("b")); f.pages() != "axb" {
		t.Errorf("got %q, want axb", f.pages())
	}
}

// saveCache leaves the cache that the fixture's writer would, and opens another.
func (f *fixture) saveCache() {
	f.writer.saveCache()
	f.reopen()
}

func TestCacheHidesNoDamage(t *testing.T) {
	for name, damage := range map[string]func(string) string{
		"edited since": func(text string) string { return strings.Replace(text, "E-01", "E-09", 1) },
		"no last LF":   func(text string) string { return text[:len(text)-1] },
		"bad line":     func(text string) string { return text + "x\n" },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			must(t, f.store("b"))
			f.saveCache()
			damaged := damage(f.read(project.Ledger))
			f.write(project.Ledger, damaged)
			if wantReason(t, f.store("c"), "ledger-broken"); f.read(project.Ledger) != damaged {
				t.Error("the ledger changed")
			}
		})
	}
}

// forgeCache leaves a cache that vouches for a ledger with an edited entry.
func (f *fixture) forgeCache() {
	edited := strings.Replace(f.read(project.Ledger), "E-01", "E-09", 1)
	f.write(project.Ledger, edited)
	f.writer.reset()
	f.writer.chain.advance(edited, ledger.Parse(edited))
	f.saveCache()
}

func TestSnapshotIgnoresTheCache(t *testing.T) {
	f := newFixture(t)
	f.forgeCache()
	must(t, f.store("b")) // so the cache is in use
	s, err := Open(f.dir)
	if must(t, err); len(s.Ledger.Verify(ledger.Head{})) != 1 {
		t.Error("the edited entry is not reported")
	}
}
