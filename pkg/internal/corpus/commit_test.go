package corpus

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/stream"
)

var errKilled = errors.New("killed")

// killWhen stores "b" and "c" until dead first holds. As after a kill, no
// later step runs, not even one that tidies up.
func (f *fixture) killWhen(dead func() bool) (killed bool) {
	var stopped atomic.Bool
	f.writer.beforeStep = func() error {
		if stopped.Load() || dead() {
			stopped.Store(true)
			return errKilled
		}
		return nil
	}
	if err := f.store("b", "c"); !errors.Is(err, errKilled) {
		must(f.T, err)
	}
	return stopped.Load()
}

func (f *fixture) killOnceStaged() (m manifest) {
	f.killWhen(func() bool { return f.exists(manifestPath) && !f.exists(stagedPath(0)) })
	must(f.T, json.Unmarshal([]byte(f.read(manifestPath)), &m))
	return m
}

func TestInterruptedCommit(t *testing.T) {
	t.Run("at each step", func(t *testing.T) {
		outcomes := map[string]bool{}
		for limit, killed := int32(0), true; killed; limit++ {
			f, steps := newFixture(t), new(atomic.Int32)
			killed = f.killWhen(func() bool { return steps.Add(1) > limit })
			want := "ad"
			if f.exists(manifestPath) || strings.Contains(f.read(project.Ledger), "example.com/b") {
				want = "abcd"
			}
			f.reopen()
			if must(t, f.store("d")); f.pages() != want {
				t.Fatalf("killed after %d steps: pages %q, want %q", limit, f.pages(), want)
			}
			outcomes[want] = true
		}
		if len(outcomes) != 2 {
			t.Errorf("some batches should be dropped and some finished: %v", outcomes)
		}
	})
	for name, tear := range map[string]func(string) string{
		"within an entry": func(text string) string { return text[:20] },
		"between entries": func(text string) string { return text[:strings.Index(text, "\n")+1] },
		"at the last LF":  func(text string) string { return text[:len(text)-1] },
		"leaving zeros":   func(text string) string { return text[:20] + strings.Repeat("\x00", len(text)-20) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			m := f.killOnceStaged()
			f.write(project.Ledger, f.read(project.Ledger)+tear(m.Entries))
			if f.reopen(); f.pages() != "abc" {
				t.Errorf("got %q, want abc", f.pages())
			}
		})
	}
}

func TestUnfinishableBatchSparesTheLedger(t *testing.T) {
	for name, change := range map[string]func(*fixture, manifest){
		"other entries":    func(f *fixture, _ manifest) { f.write(project.Ledger, f.read(project.Ledger)+"{}\n") },
		"emptied ledger":   func(f *fixture, _ manifest) { f.write(project.Ledger, "") },
		"file outside raw": func(f *fixture, _ manifest) { f.write(manifestPath, `{"files":["Makefile"]}`) },
		"deleted file":     func(f *fixture, m manifest) { must(f.T, os.Remove(filepath.Join(f.dir, m.Files[0]))) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			change(f, f.killOnceStaged())
			before := f.read(project.Ledger)
			_, err := OpenWriter(f.dir)
			if wantReason(t, err, "batch-unfinishable"); f.read(project.Ledger) != before {
				t.Error("the ledger changed")
			}
		})
	}
}

func TestPersonsEditSurvives(t *testing.T) {
	for limit, saved := int32(1), true; saved; limit++ {
		f, steps := newFixture(t), new(atomic.Int32)
		f.writer.beforeStep = func() error {
			if steps.Add(1) == limit {
				f.write(project.Evidence, strings.Replace(f.read(project.Evidence), "About a", "Reviewed", 1))
			}
			return nil
		}
		must(t, f.store("b"))
		saved = steps.Load() >= limit
		if text := f.read(project.Evidence); strings.Contains(text, "Reviewed") != saved || f.pages() != "ab" {
			t.Fatalf("saved before step %d:\n%s", limit, text)
		}
	}
}

func TestTornRowsAreMended(t *testing.T) {
	for name, tear := range map[string]func(before, rows string) string{
		"within a row":   func(before, rows string) string { return before + rows[:20] },
		"within an id":   func(before, rows string) string { return before + rows[:4] },
		"in the second":  func(before, rows string) string { return before + rows[:len(rows)-9] },
		"at the last LF": func(before, rows string) string { return before + rows[:len(rows)-1] },
		"leaving zeros":  func(before, rows string) string { return before + rows[:9] + "\x00\x00" + rows[11:] },
		"then saved":     func(before, rows string) string { return "Mine\n" + before + rows[:20] + "\n" },
	} {
		t.Run(name, func(t *testing.T) {
			f, want := newFixture(t), map[string]string{}
			for file, a := range f.killOnceStaged().Appends {
				want[file] = f.read(file) + a.Rows
				f.write(file, tear(f.read(file), a.Rows))
			}
			if f.reopen(); f.pages() != "abc" || len(want) != 2 {
				t.Fatalf("got %q, with %d tables torn", f.pages(), len(want))
			}
			for file, text := range want {
				if got := f.read(file); got != text && got != "Mine\n"+text {
					t.Errorf("got\n%s\nwant\n%s", got, text)
				}
			}
		})
	}
}

// Unlike a kill, a failure lets the writer tidy up, and carry on.
func TestFullDiskAtEachStep(t *testing.T) {
	for limit, failed := int32(1), true; failed; limit++ {
		f, steps := newFixture(t), new(atomic.Int32)
		f.writer.beforeStep = func() error {
			if steps.Add(1) == limit {
				return syscall.ENOSPC
			}
			return nil
		}
		err := f.store("b", "c")
		if failed = steps.Load() >= limit; failed != errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("step %d of %d: got %v", limit, steps.Load(), err)
		}
		f.writer.beforeStep = func() error { return nil }
		must(t, f.store("d"))
		if got := f.pages(); got != "abcd" && (got != "ad" || !failed) {
			t.Fatalf("step %d failed: pages %q", limit, got)
		}
	}
}

func TestPersonsEditSurvivesAChangedRow(t *testing.T) {
	for limit, saved := int32(1), true; saved; limit++ {
		f, steps := newFixture(t), new(atomic.Int32)
		must(t, f.store("b"))
		f.writer.beforeStep = func() error {
			if steps.Add(1) == limit {
				f.write(project.Sources, strings.Replace(f.read(project.Sources), "/b | P |", "/b | S |", 1))
			}
			return nil
		}
		must(t, f.writer.Update(func(b *Batch) error {
			prepared, _ := Prepare(&stream.Page{Response: stream.Response{URL: "https://example.com/a", Title: "Anew"}, Text: "Other"}, "")
			_, changedErr := b.Store(prepared)
			_, addedErr := storePage(b, "c", "Text")
			return errors.Join(changedErr, addedErr)
		}))
		saved = steps.Load() >= limit
		text := f.read(project.Sources)
		if strings.Contains(text, "/b | S |") != saved || !strings.Contains(text, "| Anew |") || strings.Count(text, "| https") != 3 {
			t.Fatalf("saved before step %d:\n%s", limit, text)
		}
	}
}
