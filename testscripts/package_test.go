package testscripts

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"filippo.io/age"
	"github.com/rogpeppe/go-internal/testscript"
)

// rezip writes an unpacked package as a ZIP file again. With -rehash it writes
// new manifests too, as a forger would.
func rezip(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[len(args)-2])
	if args[0] == "-rehash" {
		rehash(ts, dir, "manifest-sha256.txt")
		rehash(ts, dir, "tagmanifest-sha256.txt")
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	ts.Check(w.AddFS(os.DirFS(dir)))
	ts.Check(w.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[len(args)-1]), archive.Bytes(), 0o666))
}

func rehash(ts *testscript.TestScript, dir, manifest string) {
	rewrite(ts, filepath.Join(dir, manifest), func(old string) string {
		var lines strings.Builder
		for line := range strings.Lines(old) {
			_, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
			fmt.Fprintf(&lines, "%x  %s\n", sha256.Sum256([]byte(ts.ReadFile(filepath.Join(dir, name)))), name)
		}
		return lines.String()
	})
}

func ageKey(ts *testscript.TestScript, _ bool, args []string) {
	identity, err := age.GenerateX25519Identity()
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(identity.String()+"\n"), 0o600))
	ts.Setenv("RECIPIENT", identity.Recipient().String())
}
