package bagit

import (
	"bytes"
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// FuzzOpen shows that what is written can be read, and that no name leads out.
func FuzzOpen(f *testing.F) {
	f.Add("a/é b.txt", []byte("Tides.\n"), uint(40), byte(0))
	f.Add("../up", []byte{}, uint(0), byte(1))
	f.Fuzz(func(t *testing.T, name string, data []byte, place uint, flip byte) {
		var archive bytes.Buffer
		w := NewWriter(&archive)
		if errors.Join(w.Add(Payload+name, data), w.Close()) != nil {
			return
		}
		archive.Bytes()[place%uint(archive.Len())] ^= flip
		b, problem := Open(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
		if problem != nil || len(b.Verify()) > 0 {
			if flip == 0 {
				t.Fatalf("a bag with %q is refused: %v", name, problem)
			}
			return
		}
		if got, err := b.ReadFile(Payload + name); err != nil || !bytes.Equal(got, data) || !filepath.IsLocal(name) {
			t.Errorf("a bag that verifies has %q as %q, %v", name, got, err)
		}
	})
}

// FuzzManifest gives the payload any manifest, which the tag manifest vouches for.
func FuzzManifest(f *testing.F) {
	f.Add(digest.Of("Tides.\n") + "  data/a/é b.txt\n")
	f.Add(digest.Of("Ebb.\n") + " data/a/é b.txt\n" + digest.Of("") + "  README.md\n")
	f.Fuzz(func(t *testing.T, manifest string) {
		files := sample(t)
		honest := maps.Clone(files)
		files[manifestFile] = []byte(manifest)
		files[tagManifestFile] = bytes.Replace(honest[tagManifestFile], []byte(digest.Of(honest[manifestFile])), []byte(digest.Of(manifest)), 1)
		want := string(honest[manifestFile])
		same := manifest == want || manifest == strings.Replace(want, "  ", " ", 1)
		if rules := rulesOf(t, files); (rules == "") != same {
			t.Errorf("%q gives the problems %q", manifest, rules)
		}
	})
}
