//go:build unix

package scratch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSweep(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	must := func(temp *Temp, err error) *Temp {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(temp.Release)
		return temp
	}
	write := func(name string) error { return os.WriteFile(filepath.Join(dir, name), nil, 0o600) }
	isKept := map[string]bool{must(Dir("live")).Path: true, must(In(dir, write)).Path: true}
	for _, dead := range []*Temp{must(Dir("dead")), must(In(dir, write))} {
		dead.Release()
		isKept[dead.Path] = false
	}
	for _, own := range []string{".cite-notes", "citekit-merge-1"} {
		if err := write(own); err != nil {
			t.Fatal(err)
		}
		isKept[filepath.Join(dir, own)] = true
	}
	Sweep(dir)
	for path, want := range isKept {
		if _, err := os.Lstat(path); (err == nil) != want {
			t.Errorf("%s: kept should be %v: %v", path, want, err)
		}
	}
}
