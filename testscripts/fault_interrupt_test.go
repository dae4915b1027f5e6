//go:build unix

package testscripts

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/citekit/citekit/testscripts/soak"
)

const interruptedPages = 24

// watchedOutput closes began at its first write.
type watchedOutput struct {
	text  []byte
	began chan struct{}
}

func (w *watchedOutput) Write(p []byte) (int, error) {
	if len(w.text) == 0 {
		close(w.began)
	}
	w.text = append(w.text, p...)
	return len(p), nil
}

func TestPipelineInterrupted(t *testing.T) {
	soak.Sweep(t)
	bin, random := build(t), soak.Rand(t)
	for round := range soak.Rounds(8, 200) {
		// Ctrl-C signals every process of a pipeline, and kill only cite.
		wholeGroup, saves := round%2 == 0, round%4 >= 2
		request, delay := 1+random.Int32N(interruptedPages), time.Duration(random.IntN(5000))*time.Microsecond
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			t.Parallel()
			var requests atomic.Int32
			reached, signalled := make(chan struct{}), make(chan struct{})
			r := newPipelineRig(t, bin, func() {
				if requests.Add(1) == request { // this page is in flight when the signal comes
					close(reached)
					<-signalled
				}
			})
			args := r.manyPages(saves)
			var stderr strings.Builder
			stdout := watchedOutput{began: make(chan struct{})}
			cmd := r.command(filepath.Join(bin, "cite"), args...)
			cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &stdout, &stderr, &syscall.SysProcAttr{Setpgid: true}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			ended := make(chan error, 1)
			go func() { ended <- cmd.Wait() }()
			// Once a record has come through, every stage is ready for a signal.
			for _, event := range []chan struct{}{reached, stdout.began} {
				select {
				case <-event:
				case err := <-ended:
					close(signalled)
					t.Fatalf("it ended early: %v\n%s", err, &stderr)
				}
			}
			time.Sleep(delay)
			target := cmd.Process.Pid
			if wholeGroup {
				target = -target
			}
			if err := syscall.Kill(target, syscall.SIGINT); err != nil {
				t.Error(err)
			}
			close(signalled)
			// The stages may finish before they hear of it.
			if err := <-ended; err != nil && cmd.ProcessState.ExitCode() != 130 {
				t.Errorf("%v\n%s", err, &stderr)
			}
			r.keptWhatItReported(string(stdout.text))
			r.must("cite " + strings.Join(args, " "))
			if checked := r.must("cite-check -n --only provenance"); !strings.Contains(checked, fmt.Sprint(`"`, interruptedPages, " entries")) {
				t.Errorf("a second run does not complete the corpus:\n%s", checked)
			}
		})
	}
}

// manyPages returns the arguments of a collection, or of a saved audit.
func (r pipelineRig) manyPages(saves bool) []string {
	collect, report := []string{"collect"}, ""
	for i := range interruptedPages {
		collect = append(collect, fmt.Sprint(r.site, i))
		report += fmt.Sprintf("%s ([tides](%s%d))\n\n", tideClaim, r.site, i)
	}
	if !saves {
		return collect
	}
	r.write("report.md", report)
	return []string{"audit", "report.md", "--save", "."}
}

// keptWhatItReported verifies that each page has one result, and each capture its file.
func (r pipelineRig) keptWhatItReported(stream string) {
	results, captures := map[string]int{}, 0
	for line := range strings.Lines(stream) {
		var record struct{ Type, URL, File, SHA256 string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			r.t.Fatalf("%v: %s", err, line)
		}
		switch record.Type {
		case "capture":
			captures++
			if file, err := os.ReadFile(filepath.Join(r.dir, record.File)); fmt.Sprintf("%x", sha256.Sum256(file)) != record.SHA256 {
				r.t.Errorf("not as reported (%v): %s", err, line)
			}
			fallthrough
		case "skip", "failure":
			results[record.URL]++
		}
	}
	for i := range interruptedPages {
		if n := results[fmt.Sprint(r.site, i)]; n != 1 {
			r.t.Fatalf("page %d has %d results:\n%s", i, n, stream)
		}
	}
	if captures == 0 {
		r.t.Errorf("the page in flight is lost:\n%s", stream)
	}
	r.must("cite-check -n --only provenance")
}
