//go:build unix

package files

import (
	"slices"
	"strings"
	"testing"
)

func TestLocationsDifferAndLeadBack(t *testing.T) {
	const root = "/home/anna/work/project"
	seen := map[string]string{}
	for _, path := range []string{
		root + "/docs/a.md", "/home/anna/work/docs/a.md", "/home/anna/docs/a.md", "/home/bo/docs/a.md",
		"/srv/docs/a.md", "/opt/docs/a.md", "/docs/a.md", "/home/a.md", "/a.md", "/srv/two words/a#1.md",
	} {
		url := name(root, path, path).URL
		if other, taken := seen[url]; taken {
			t.Errorf("%s and %s are both %s", path, other, url)
		}
		seen[url] = path
		if !IsRelativeURL(url) || slices.ContainsFunc([]string{"anna", "bo/", "srv", "opt"}, func(s string) bool { return strings.Contains(url, s) }) {
			t.Errorf("%s is %s, which shows where it is on this machine", path, url)
		}
		if back := PathAt(root, url, path); back != path {
			t.Errorf("%s is %s, which leads to %s", path, url, back)
		}
	}
}

func TestVersion1URLs(t *testing.T) {
	want := []string{"file:repo/docs/a.md", "file:docs/a.md", "file:a.md"}
	if got := Version1URLs("file:../../repo/docs/a.md"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := Version1URLs("file:docs/a.md"); got != nil {
		t.Errorf("a file in the project has the older names %q", got)
	}
}
