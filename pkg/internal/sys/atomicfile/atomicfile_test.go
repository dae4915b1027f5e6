package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks that path holds text, and that nothing else is in its folder.
func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	if data, err := os.ReadFile(path); err != nil || string(data) != text {
		t.Errorf("%s holds %q (%v), want %q", path, data, err, text)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteStaysUnderItsRoot(t *testing.T) {
	dir := t.TempDir()
	root, err := os.OpenRoot(dir)
	must(t, err)
	defer root.Close()
	must(t, Write(root, "a/b/file", []byte("old"), 0o666))
	must(t, Write(root, "a/b/file", []byte("new"), 0o666))
	wantOnly(t, filepath.Join(dir, "a/b/file"), "new")
	if Write(root, "../file", nil, 0o666) == nil {
		t.Error("wrote outside the root")
	}
}

func TestPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	path := filepath.Join(t.TempDir(), "file")
	wantMode := func(want fs.FileMode) {
		t.Helper()
		info, err := os.Stat(path)
		must(t, err)
		if got := info.Mode().Perm(); got != want {
			t.Errorf("mode is %v, want %v", got, want)
		}
	}
	must(t, WritePath(path, nil, 0o600))
	wantMode(0o600)
	must(t, WritePath(path, nil, 0o666))
	wantMode(0o600)
	must(t, os.Chmod(path, 0o666))
	must(t, WritePath(path, nil, 0o600))
	wantMode(0o666)
	must(t, WritePathMode(path, nil, 0o600))
	wantMode(0o600)
}

func TestCreatePathNeverReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	must(t, CreatePath(path, []byte("first"), 0o600))
	if err := CreatePath(path, []byte("second"), 0o600); !errors.Is(err, fs.ErrExist) {
		t.Errorf("the second write gives %v", err)
	}
	wantOnly(t, path, "first")
}

func TestOnlyCommitReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte("old"), 0o666))
	for _, want := range []string{"old", "new"} {
		f, err := Begin(path, 0o666)
		must(t, err)
		_, err = f.WriteString("new")
		must(t, err)
		if want == "new" {
			must(t, f.Commit())
		}
		f.Discard()
		wantOnly(t, path, want)
	}
}

func TestErrorNamesTheTarget(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "folder"), 0o777))
	for _, path := range []string{filepath.Join(dir, "absent", "file"), filepath.Join(dir, "folder")} {
		if err := WritePath(path, nil, 0o666); err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") {
			t.Errorf("%s gives %v", path, err)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
