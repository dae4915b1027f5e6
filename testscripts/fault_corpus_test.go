//go:build unix

package testscripts

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

// trialCorpus is a project whose writers are made to fail.
type trialCorpus struct {
	*testing.T
	bin, dir string
}

func newTrialCorpus(t *testing.T, bin string) *trialCorpus {
	c := &trialCorpus{t, bin, t.TempDir()}
	c.succeed("", "cite", "init")
	return c
}

func (c *trialCorpus) clone() *trialCorpus {
	twin := &trialCorpus{c.T, c.bin, c.TempDir()}
	if err := os.CopyFS(twin.dir, os.DirFS(c.dir)); err != nil {
		c.Fatal(err)
	}
	return twin
}

// trialPages returns the records of some pages, whose text depends on edition.
func trialPages(site string, count, edition int) string {
	var lines strings.Builder
	for i := range count {
		text := fmt.Sprintf("Ferry %d of %s takes %d minutes.", i, site, edition)
		line, _ := stream.Encode(stream.Page{
			Response: stream.Response{URL: fmt.Sprintf("https://%s.example/%d", site, i), FetchedAt: time.Date(2025, 1, 1+edition, 0, 0, 0, 0, time.UTC)},
			Text:     text, Original: []byte("<p>" + text),
		})
		lines.WriteString(string(line.Raw) + "\n")
	}
	return lines.String()
}

func (c *trialCorpus) command(input, program string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	if strings.HasPrefix(program, "cite") {
		program = filepath.Join(c.bin, program)
	}
	cmd, out := exec.CommandContext(c.Context(), program, args...), new(bytes.Buffer)
	cmd.Dir, cmd.Stdin, cmd.Stdout = c.dir, strings.NewReader(input), out
	cmd.Env = []string{"PATH=" + c.bin + string(os.PathListSeparator) + os.Getenv("PATH")}
	for _, pair := range isolation(c.dir) {
		cmd.Env = append(cmd.Env, pair[0]+"="+pair[1])
	}
	return cmd, out
}

// run returns a program's output and its exit code.
func (c *trialCorpus) run(input, program string, args ...string) (string, int) {
	cmd, out := c.command(input, program, args...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		c.Fatal(err)
	}
	return out.String(), cmd.ProcessState.ExitCode()
}

func (c *trialCorpus) succeed(input, program string, args ...string) string {
	c.Helper()
	out, code := c.run(input, program, args...)
	if code != 0 {
		c.Fatalf("%s %s exits %d:\n%s", program, args, code, out)
	}
	return out
}

// killAfter runs a program, and reports whether SIGKILL ended it.
func (c *trialCorpus) killAfter(delay time.Duration, input, program string, args ...string) (output string, killed bool) {
	cmd, out := c.command(input, program, args...)
	if err := cmd.Start(); err != nil {
		c.Fatal(err)
	}
	defer time.AfterFunc(delay, func() { _ = cmd.Process.Kill() }).Stop() // it may have ended
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() > 0 {
		c.Fatalf("%s: %v\n%s", program, err, out)
	}
	return out.String(), !cmd.ProcessState.Exited()
}

// killWindow follows how long a program runs, so that kills fall all over a
// run on a machine of any speed.
type killWindow struct{ time.Duration }

func (w *killWindow) adapt(killed bool) {
	if killed {
		w.Duration += w.Duration / 25
	} else {
		w.Duration -= w.Duration / 5
	}
}

// read returns a file of the project, or "" if it is not there.
func (c *trialCorpus) read(name string) string {
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		c.Fatal(err)
	}
	return string(data)
}

// wantStored looks for each capture in a recorder's output on the disk, as it
// is, and returns how many there are.
func (c *trialCorpus) wantStored(output string) (captures int) {
	c.Helper()
	entries := strings.Split(c.read("research/raw/.fetches.jsonl"), "\n")
	evidence, sources := c.read("research/EVIDENCE.md"), c.read("research/SOURCES.md")
	for line := range strings.Lines(output) {
		var printed stream.Capture
		if !strings.HasPrefix(line, `{"type":"capture"`) || json.Unmarshal([]byte(line), &printed) != nil {
			continue
		}
		_, row, _ := strings.Cut(evidence, "\n| "+printed.ID+" | ")
		row, _, _ = strings.Cut(row, "\n")
		switch captures++; {
		case fmt.Sprintf("%x", sha256.Sum256([]byte(c.read(printed.File)))) != printed.SHA256:
			c.Fatalf("the file is lost: %s", line)
		case printed.Seq >= len(entries) || !strings.Contains(entries[printed.Seq-1], printed.SHA256):
			c.Fatalf("the entry is lost: %s", line)
		case !strings.HasSuffix(row, printed.File+" |") || !strings.Contains(sources, "\n| "+printed.URL+" | "):
			c.Fatalf("a row is lost: %s", line)
		}
	}
	return captures
}

var (
	evidenceID  = regexp.MustCompile(`(?m)^\| E-\d+ `)
	sourceURL   = regexp.MustCompile(`(?m)^\| https\S+ `)
	captureFile = regexp.MustCompile(`"raw":"[^"]+"`)
)

func distinctMatches(pattern *regexp.Regexp, text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(pattern.FindAllString(text, -1))))
}

// wantWhole holds the corpus to its checks, and to one row for each capture and page.
func (c *trialCorpus) wantWhole(pages int) {
	c.Helper()
	c.succeed("", "cite-check", "-n", "--only", "provenance,corpus-shape")
	captures := len(distinctMatches(captureFile, c.read("research/raw/.fetches.jsonl")))
	c.wantRows("research/EVIDENCE.md", evidenceID, captures)
	c.wantRows("research/SOURCES.md", sourceURL, pages)
	if files, _ := filepath.Glob(c.dir + "/research/raw/*.md"); len(files) != captures {
		c.Fatalf("%d files for %d captures", len(files), captures)
	}
}

func (c *trialCorpus) wantRows(file string, key *regexp.Regexp, want int) {
	c.Helper()
	const headerRows = 2
	text := c.read(file)
	if len(distinctMatches(key, text)) != want || strings.Count("\n"+text, "\n|") != headerRows+want || !strings.HasSuffix(text, "|\n") {
		c.Fatalf("want %d distinct rows, got\n%s", want, text)
	}
}

// wantCompleted runs the recorder again on the input of one that failed.
func (c *trialCorpus) wantCompleted(input string, pages int) {
	c.Helper()
	if got, want := c.wantStored(c.succeed(input, "cite-record")), strings.Count(input, "\n"); got != want {
		c.Fatalf("the rerun stored %d pages of %d", got, want)
	}
	c.wantWhole(pages)
	entries := c.read("research/raw/.fetches.jsonl")
	if scrapes, files := strings.Count(entries, `"op":"scrape"`), len(distinctMatches(captureFile, entries)); scrapes != files {
		c.Fatalf("%d scrape entries for %d captures", scrapes, files)
	}
}
