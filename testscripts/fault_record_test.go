//go:build unix

package testscripts

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/testscripts/soak"
)

// Kills follow each other with no repair between, so some land in a recovery.
func TestRecorderKilled(t *testing.T) {
	soak.Sweep(t)
	const runsPerCorpus, pagesPerRun = 20, 3
	bin, random, window := build(t), soak.Rand(t), killWindow{20 * time.Millisecond}
	kills, halfWritten := 0, 0
	for kills < soak.Rounds(200, 3000) {
		c := newTrialCorpus(t, bin)
		var inputs, outputs string
		for run := range runsPerCorpus {
			// New pages are appended to the tables, and a changed one replaces SOURCES.md.
			input := trialPages(fmt.Sprint("site", run), pagesPerRun, 0) + trialPages("changing", 1, run/2)
			output, killed := c.killAfter(time.Duration(random.Float64()*float64(window.Duration)), input, "cite-record")
			if window.adapt(killed); killed {
				kills++
			}
			if c.read("research/raw/.pending/manifest.json") != "" {
				halfWritten++
			}
			inputs, outputs = inputs+input, outputs+output
			c.wantStored(outputs)
		}
		c.wantCompleted(inputs, runsPerCorpus*pagesPerRun+1)
		c.wantStored(outputs)
	}
	t.Logf("%d kills, %d of which left a batch half written", kills, halfWritten)
}

func TestStreamRecordedTwice(t *testing.T) {
	soak.Sweep(t)
	fetch := func(hour int, text string) string {
		return fmt.Sprintf(`{"type":"page","url":"https://ferry.example/","fetched_at":"2025-01-01T%02d:00:00Z","text":%q}`+"\n", hour, text)
	}
	c, input := newTrialCorpus(t, build(t)), fetch(1, "At noon.")+fetch(2, "At noon.")+fetch(3, "At dusk.")
	c.succeed(input, "cite-record")
	c.wantCompleted(input, 1)
	// A new fetch of the old text is a change.
	if out := c.succeed(fetch(4, "At noon."), "cite-record"); !strings.Contains(out, `"outcome":"changed"`) {
		t.Errorf("a page that changed back gives %s", out)
	}
}

// A limit on the size of files cuts a write short, as a full disk does. Each
// limit stops the recorder within another file, or at another byte of one.
func TestRecorderOutOfSpace(t *testing.T) {
	soak.Sweep(t)
	const block = 1024
	bin, random := build(t), soak.Rand(t)
	for _, largest := range []string{"research/raw/.fetches.jsonl", "research/EVIDENCE.md", "research/SOURCES.md"} {
		start := newTrialCorpus(t, bin)
		start.succeed(trialPages("old", 40, 0), "cite-record")
		if filepath.Ext(largest) == ".md" {
			preface := strings.Repeat("x", 64*block+random.IntN(block)) + "\n\n"
			if err := os.WriteFile(filepath.Join(start.dir, largest), []byte(preface+start.read(largest)), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		for round := range soak.Rounds(2, 30) {
			c, input := start.clone(), trialPages("new", 24, 0)+trialPages("old", round%2, 1)
			blocks := 1 + len(c.read(largest))/block
			if round > 1 {
				blocks = random.IntN(blocks + 1)
			}
			output, code := c.run(input, "bash", "-c", fmt.Sprintf("ulimit -f %d && exec cite-record", blocks))
			if code != 2 || !strings.Contains(output, `"fatal":true`) {
				t.Fatalf("with %d KiB for %s it exits %d:\n%s", blocks, largest, code, output)
			}
			c.wantStored(output)
			c.wantCompleted(input, 64)
		}
	}
}

func TestRecordersAndCheckerAtOnce(t *testing.T) {
	soak.Sweep(t)
	const recorders = 8
	c, random, pages := newTrialCorpus(t, build(t)), soak.Rand(t), soak.Rounds(15, 300)
	c.succeed(trialPages("shared", 1, 0), "cite-record")
	var group errgroup.Group
	feeds, outputs := make([]io.WriteCloser, recorders), make([]fmt.Stringer, recorders)
	for i := range recorders {
		cmd, out := c.command("", "cite-record")
		cmd.Stdin, outputs[i] = nil, out
		var err error
		if feeds[i], err = cmd.StdinPipe(); err != nil {
			t.Fatal(err)
		}
		group.Go(cmd.Run)
	}
	// Each check starts as the recorders get their next pages.
	for page := range pages {
		for _, i := range random.Perm(recorders) {
			if _, err := io.WriteString(feeds[i], trialPages(fmt.Sprintf("own%d-%d", i, page), 1, 0)+trialPages(fmt.Sprint("all", page), 1, 0)); err != nil {
				t.Fatal(err)
			}
		}
		if seen := c.succeed("", "cite-check", "-n", "--only", "provenance,corpus-shape,hygiene"); strings.Contains(seen, "uncited") {
			t.Fatalf("a capture was seen without its row:\n%s", seen)
		}
	}
	for _, feed := range feeds {
		group.Go(feed.Close)
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	for _, out := range outputs {
		if got := c.wantStored(out.String()); got != 2*pages {
			t.Errorf("a recorder stored %d pages of %d", got, 2*pages)
		}
	}
	c.wantWhole(1 + (recorders+1)*pages)
	c.wantRows("research/EVIDENCE.md", evidenceID, 1+(recorders+1)*pages)
}

// A recorder whose output is not read must stop reading, and lose nothing.
func TestRecorderWaitsForItsReader(t *testing.T) {
	soak.Sweep(t)
	const pages, mostHeld = 64, 32 // of a mebibyte each
	c, padding := newTrialCorpus(t, build(t)), strings.Repeat("x", 1<<20)
	cmd, _ := c.command("", "cite-record")
	input, feed := io.Pipe()
	output, drain := io.Pipe()
	cmd.Stdin, cmd.Stdout = input, drain
	var fed atomic.Int32
	go func() {
		defer func() { _ = feed.Close() }() // closing a pipe cannot fail
		for i := range pages {
			// The padding comes out again, so one capture fills the pipe.
			_, _ = fmt.Fprintf(feed, `{"type":"page","url":"https://slow.example/%d","text":"A ferry.","meta":{"a":%q}}`+"\n", i, padding)
			fed.Add(1)
		}
	}()
	go func() { drain.CloseWithError(errors.Join(cmd.Run(), input.Close())) }()
	for last := int32(-1); fed.Load() == 0 || fed.Load() > last; time.Sleep(300 * time.Millisecond) {
		last = fed.Load()
	}
	if fed.Load() > mostHeld {
		t.Errorf("it took %d pages while nothing was read", fed.Load())
	}
	printed, err := io.ReadAll(output)
	if got := c.wantStored(string(printed)); err != nil || got != pages {
		t.Errorf("got %d captures, %v", got, err)
	}
}

func TestRedactionKilled(t *testing.T) {
	soak.Sweep(t)
	const secret = "Ferry 0 of secret takes"
	start, random, window := newTrialCorpus(t, build(t)), soak.Rand(t), killWindow{40 * time.Millisecond}
	start.succeed(trialPages("secret", 1, 0), "cite-record")
	kept := start.succeed(trialPages("kept", 2, 0), "cite-record")
	start.succeed(`{"type":"note","cells":{"unknown":"How long?","status":"CLOSED","evidence":"E-01 [quote: `+secret+`]"}}`, "cite-record")
	start.succeed("", "cite-render", "dossier", "--write")
	redact := []string{"redact", "E-01", "--reason", "licence"}
	for kills := 0; kills < soak.Rounds(80, 600); {
		c := start.clone()
		for range 2 {
			_, killed := c.killAfter(time.Duration(random.Float64()*float64(window.Duration)), "", "cite", redact...)
			if window.adapt(killed); killed {
				kills++
			}
		}
		c.succeed("", "cite", redact...)
		if copies, code := c.run("", "grep", "-rlF", secret, "research"); code != 1 {
			t.Fatalf("its words are still in %s", copies)
		}
		if n := strings.Count(c.read("research/raw/.fetches.jsonl"), `"op":"redact"`); n != 1 {
			t.Fatalf("%d redactions were entered", n)
		}
		c.wantStored(kept)
		c.succeed("", "cite-check", "-n", "--only", "provenance")
	}
}
