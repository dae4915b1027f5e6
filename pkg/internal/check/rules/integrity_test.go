package rules

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/seal"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/testscripts/soak"
)

// memory is a project's files, by path.
type memory map[string]string

func (m memory) Open(name string) (io.ReadCloser, int64, error) {
	text, ok := m[name]
	if !ok {
		return nil, 0, fs.ErrNotExist
	}
	return io.NopCloser(strings.NewReader(text)), int64(len(text)), nil
}

func (m memory) List(dir string) (files []corpus.Listed, _ error) {
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if path.Dir(name) == dir {
			files = append(files, corpus.Listed{Path: name})
		}
	}
	return files, nil
}

// sealedProject returns a project, and options under which it passes.
func sealedProject(t *testing.T) (memory, Options) {
	const fixture = "../../../../testdata/formats/v1/"
	files, disk := memory{}, os.DirFS(fixture+"project")
	err := fs.WalkDir(disk, "research", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(disk, name)
		files[name] = string(data)
		return err
	})
	roots, rootsErr := seal.ReadRoots(fixture + "tsa-root.pem")
	options := Options{Now: time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC), Seal: SealOptions{Authorities: roots}}
	if found := failures(t, files, options); err != nil || rootsErr != nil || len(found) > 0 {
		t.Fatal(err, rootsErr, found)
	}
	return files, options
}

func failures(t rapid.TB, files memory, options Options) []stream.Diagnostic {
	report, err := Judge(corpus.Read(files), options)
	found := slices.DeleteFunc(report.Diagnostics, func(d stream.Diagnostic) bool { return d.Severity != stream.Fail })
	if err != nil || report.Verdict.Pass != (len(found) == 0) {
		t.Fatal(err, report.Verdict, found)
	}
	return found
}

func wantDamageAt(t rapid.TB, files memory, options Options, file string, line int) {
	found := failures(t, files, options)
	if !slices.ContainsFunc(found, func(d stream.Diagnostic) bool { return BreaksIntegrity(d) && d.File == file && d.Line == line }) {
		t.Fatalf("no damage is named at %s:%d: %+v", file, line, found)
	}
}

func TestAnyChangedByteIsNamed(t *testing.T) {
	whole, options := sealedProject(t)
	names := []string{project.Ledger}
	for _, entry := range ledger.Parse(whole[project.Ledger]).Entries {
		names = append(names, entry.Raw, entry.Source)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names)[1:] { // the first is ""
		t.Run(path.Base(name), func(t *testing.T) {
			soak.Check(t, func(t *rapid.T) {
				data, files := []byte(whole[name]), maps.Clone(whole)
				// A plain range would favour the start of the file.
				at := int(rapid.Uint64().Draw(t, "at") * 0x9E3779B97F4A7C15 >> 32 % uint64(len(data)))
				data[at] ^= rapid.ByteMin(1).Draw(t, "bits")
				files[name] = string(data)
				line := 0
				if name == project.Ledger {
					line = 1 + strings.Count(whole[name][:at], "\n")
				}
				wantDamageAt(t, files, options, name, line)
			})
		})
	}
}

// Readers forgive white space and letter case in places, so those changes are tried at every byte.
func TestNoLedgerByteIsForgiven(t *testing.T) {
	files, options := sealedProject(t)
	options.Only = []string{provenance.Name}
	whole := files[project.Ledger]
	for at := range len(whole) {
		for _, b := range []byte{whole[at] ^ ('a' - 'A'), ' '} {
			if files[project.Ledger] = whole[:at] + string([]byte{b}) + whole[at+1:]; b != whole[at] {
				wantDamageAt(t, files, options, project.Ledger, 1+strings.Count(whole[:at], "\n"))
			}
		}
	}
}

func TestAnyDroppedOrSwappedEntryIsNamed(t *testing.T) {
	files, options := sealedProject(t)
	lines := slices.Collect(strings.Lines(files[project.Ledger]))
	for i := range lines {
		for j := i; j < len(lines); j++ {
			files[project.Ledger] = strings.Join(slices.Concat(lines[:i], lines[j+1:]), "")
			wantDamageAt(t, files, options, project.Ledger, i+1)
			swapped := slices.Clone(lines)
			swapped[i], swapped[j] = lines[j], lines[i]
			if files[project.Ledger] = strings.Join(swapped, ""); i != j {
				wantDamageAt(t, files, options, project.Ledger, i+1)
			}
		}
	}
}

// rehash does what a forger would: it makes the chain hold again.
func rehash(text string) string {
	for i := range ledger.Parse(text).Entries {
		entry := ledger.Parse(text).Entries[i]
		text = strings.ReplaceAll(text, entry.Hash, ledger.Hash(entry.Text))
	}
	return text
}

func TestRewriteWithAllItsHashes(t *testing.T) {
	files, options := sealedProject(t)
	name := ledger.Parse(files[project.Ledger]).Entries[2].Raw
	before := digest.Of(files[name])
	for _, name := range []string{name, project.Evidence} {
		files[name] = strings.ReplaceAll(files[name], "42 minutes", "12 minutes")
	}
	files[project.Ledger] = rehash(strings.ReplaceAll(files[project.Ledger], before, digest.Of(files[name])))
	want := func(when string, options Options, rules ...string) {
		got := mapSlice(failures(t, files, options), func(d stream.Diagnostic) string { return d.Rule })
		if !slices.Equal(slices.Compact(got), rules) {
			t.Errorf("%s: got %v, want %v", when, got, rules)
		}
	}
	want("sealed", options, "ledger-rewritten")
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, project.Checkpoint) })
	want("with the seals deleted", options)
	want("deep", Options{Now: options.Now, Deep: true}, "quote-not-in-original")
	want("with a seal demanded", Options{Now: options.Now, Seal: SealOptions{Required: true}}, "seal-missing")
}

func TestBreaksIntegrity(t *testing.T) {
	for name, want := range map[string]bool{
		"provenance/chain-intact": true, "provenance/raw-missing": true, "seal/ledger-cut": true,
		"citations/raw-missing": false, "provenance/prior-single": false,
		"provenance/capture-command": false, "seal/timestamp-untrusted": false, // warnings, under Strict
	} {
		check, rule, _ := strings.Cut(name, "/")
		if got := BreaksIntegrity(stream.Diagnostic{Check: check, Rule: rule, Severity: stream.Fail}); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
