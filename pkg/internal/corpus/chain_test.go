package corpus

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/digest"
	"github.com/citekit/citekit/pkg/internal/ledger"
	"github.com/citekit/citekit/pkg/internal/project"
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

func (f *fixture) noteAsVerified(text string) {
	must(f.T, MakeCache(f.writer.root))
	f.write(verifiedPath, fmt.Sprintf("%d %s\n", len(text), digest.Of(text)))
	f.reopen()
}

func TestLyingNoteHidesNoDamage(t *testing.T) {
	whole := newFixture(t).read(project.Ledger)
	for name, c := range map[string]struct{ ledger, noted string }{
		"edited since": {strings.Replace(whole, "E-01", "E-09", 1), whole},
		"no last LF":   {whole[:len(whole)-1], whole[:len(whole)-1]},
		"bad line":     {whole + "x\n", whole + "x\n"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.write(project.Ledger, c.ledger)
			f.noteAsVerified(c.noted)
			if wantReason(t, f.store("b"), "ledger-broken"); f.read(project.Ledger) != c.ledger {
				t.Error("the ledger changed")
			}
		})
	}
}

func TestLyingNoteBlocksNoWrite(t *testing.T) {
	whole := newFixture(t).read(project.Ledger)
	for _, noted := range []string{whole[:20], whole + whole, "other"} {
		f := newFixture(t)
		f.noteAsVerified(noted)
		if must(t, f.store("b")); f.pages() != "ab" {
			t.Errorf("got %q, want ab", f.pages())
		}
	}
}

func TestSnapshotIgnoresTheNote(t *testing.T) {
	f := newFixture(t)
	edited := strings.Replace(f.read(project.Ledger), "E-01", "E-09", 1)
	f.write(project.Ledger, edited)
	f.noteAsVerified(edited)
	s, err := Open(f.dir)
	if must(t, err); len(s.Ledger.Verify(ledger.Head{})) != 1 {
		t.Error("the edited entry is not reported")
	}
}
