package files

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/testscripts/soak"
)

func tree(t *testing.T, names ...string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	for _, name := range names {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(name), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAnyNameSurvivesItsURL(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		path := "d/" + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")) + rapid.String().Draw(t, "text")
		if url := "file:" + escape(path); !utf8.ValidString(url) || PathOf(url) != path {
			t.Fatalf("%q became %q, then %q", path, url, PathOf(url))
		}
	})
}

func TestOpenKeepsToTheAllowlist(t *testing.T) {
	dir := tree(t, "docs/a b.md", "docs/sub/c.md", "docs2/d.md")
	if err := os.Symlink("../docs2/d.md", dir+"/docs/link.md"); err != nil {
		t.Fatal(err)
	}
	a := NewAllowlist("", []string{dir + "/docs"})
	for url, want := range map[string]string{
		"file:docs/a%20b.md": "", "file://" + dir + "/docs/sub/c.md": "",
		"file:docs/sub": "not-a-file", "file:" + dir + "/docs/none.md": "file-not-found",
		"file:docs/link.md": "path-not-allowed", "file:docs/../docs2/d.md": "path-not-allowed",
		"file:" + dir + "/docs2/none.md": "path-not-allowed",
	} {
		file, got := a.Resolve(url, ""), ""
		if opened, err := a.Open(file); err != nil {
			got = failure.Record("", err).Reason
		} else {
			opened.Close()
		}
		if got != want || !IsRelativeURL(file.URL) {
			t.Errorf("%s gives %s and %q, want %q", url, file.URL, got, want)
		}
	}
}

func TestWalk(t *testing.T) {
	root := tree(t, "b.md", "a/README", "a/x.png", ".git/c.md", "node_modules/d.md", "research/MAP.md")
	var got []string
	for file, err := range Walk(root, root) {
		if err != nil || len(file.Locate().FileSHA256) != 64 {
			t.Errorf("%s cannot be read: %v", file.URL, err)
		}
		got = append(got, file.URL)
	}
	if want := []string{"file:a/README", "file:b.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTarget(t *testing.T) {
	for typed, want := range map[string]string{"/project/d/a#.md": "file:d/a%23.md", "/elsewhere/d/a.md": "file:../@b660bf8d/d/a.md", "a.example/x": "https://a.example/x"} {
		if got, err := Target("/project", typed); err != nil || got.URL != want {
			t.Errorf("%s gives %s, %v; want %s", typed, got.URL, err, want)
		}
	}
}
