package corpus

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/stream"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantReason(t *testing.T, err error, reason string) {
	t.Helper()
	if err == nil || failure.Record("", err).Reason != reason {
		t.Fatalf("got %v, want %s", err, reason)
	}
}

// fixture is a project on disk, with a writer that has stored the page "a".
type fixture struct {
	*testing.T
	dir    string
	writer *Writer
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, dir: t.TempDir()}
	f.reopen()
	must(t, f.store("a"))
	return f
}

func (f *fixture) reopen() {
	w, err := OpenWriter(f.dir)
	must(f.T, err)
	f.Cleanup(func() { must(f.T, w.Close()) })
	f.writer = w
}

func (f *fixture) read(name string) string {
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	must(f.T, err)
	return string(data)
}

func (f *fixture) write(name, text string) {
	must(f.T, os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o666))
}

func (f *fixture) exists(name string) bool {
	_, err := os.Lstat(filepath.Join(f.dir, name))
	return err == nil
}

func storePage(b *Batch, name, text string) (stream.Capture, error) {
	response := stream.Response{URL: "https://example.com/" + name, FetchedAt: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)}
	prepared, err := Prepare(&stream.Page{Response: response, Text: text, Original: []byte(text)}, "About "+name)
	if err != nil {
		return stream.Capture{}, err
	}
	return b.Store(prepared)
}

func (f *fixture) store(names ...string) error {
	return f.writer.Update(func(b *Batch) (err error) {
		for i := 0; i < len(names) && err == nil; i++ {
			_, err = storePage(b, names[i], "Text of "+names[i])
		}
		return err
	})
}

// pages returns the names of the stored pages, having checked that ledger,
// files and tables agree on them.
func (f *fixture) pages() (names string) {
	f.Helper()
	s, err := Open(f.dir)
	must(f.T, err)
	if breaks := chainBreaks(s.Ledger, ledger.Head{}); len(breaks) > 0 || f.exists(project.Pending) {
		f.Fatalf("a batch is pending, or the ledger is damaged: %v", breaks)
	}
	for _, source := range s.Current() {
		e := source.Entry
		if source.ID != e.ID || digest.Of(f.read(e.Raw)) != e.BodySHA256 || digest.Of(f.read(e.Source)) != e.SourceSHA256 {
			f.Fatalf("%s does not match %s", source.ID, e.Text)
		}
		names += strings.TrimPrefix(e.URL, "https://example.com/")
	}
	for _, n := range []int{len(s.Ledger.Entries), len(s.Captures), len(s.Originals), len(s.Evidence.Rows), len(s.Sources.Rows)} {
		if n != len(names) {
			f.Fatalf("pages %q, but %d entries, files or rows", names, n)
		}
	}
	return names
}

func TestStoreOutcomes(t *testing.T) {
	must(t, newFixture(t).writer.Update(func(b *Batch) error {
		for _, c := range []struct{ name, text, want string }{
			{"a", "Text of a", "unchanged E-01 "},
			{"a", "Other", "changed E-02 E-01"},
			{"a/?utm_source=x", "Other", "unchanged E-02 "},
			{"b", "Other", "new E-03 "},
		} {
			stored, err := storePage(b, c.name, c.text)
			if got := string(stored.Outcome) + " " + stored.ID + " " + stored.Replaces; err != nil || got != c.want {
				t.Errorf("%s gives %q, %v; want %q", c.name, got, err, c.want)
			}
		}
		return nil
	}))
}

func TestIDOfDeletedRowIsNotReused(t *testing.T) {
	f := newFixture(t)
	f.write(project.Evidence, table.Evidence.Header())
	must(t, f.store("b"))
	if text := f.read(project.Evidence); !strings.Contains(text, "| E-02 |") {
		t.Errorf("got %s", text)
	}
}

func TestFailedBuildLeavesNothing(t *testing.T) {
	f := newFixture(t)
	wantReason(t, f.writer.Update(func(b *Batch) error {
		_, first := storePage(b, "b", "small")
		_, second := storePage(b, "c", strings.Repeat("x", 10<<20))
		return errors.Join(first, second)
	}), "capture-too-large")
	if must(t, f.store("d")); f.pages() != "ad" {
		t.Errorf("got %q, want ad", f.pages())
	}
}

func TestWritersTakeTurns(t *testing.T) {
	dir, done := t.TempDir(), make(chan error)
	for first, second := range map[string]string{"a": "b", "c": "d", "e": "f"} {
		f := &fixture{T: t, dir: dir}
		f.reopen()
		go func() { done <- errors.Join(f.store(first), f.store(second)) }()
	}
	must(t, errors.Join(<-done, <-done, <-done))
	if got := (&fixture{T: t, dir: dir}).pages(); len(got) != 6 {
		t.Errorf("got %q, want six pages", got)
	}
}

func TestTreeKeepsToTheProject(t *testing.T) {
	f := newFixture(t)
	must(t, os.Symlink(t.TempDir(), filepath.Join(f.dir, "link")))
	tree, err := OpenTree(f.dir)
	must(t, err)
	for name, want := range map[string]error{
		"../x": ErrOutside, "link/x": ErrOutside, project.Raw: ErrNotRegular, project.Ledger: ErrTooLarge, "x": fs.ErrNotExist,
	} {
		if _, err := ReadFile(tree, name, 10); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", name, err, want)
		}
	}
}
