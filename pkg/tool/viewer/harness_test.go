package viewer

import (
	"io"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// harness drives a model as a terminal would, and checks the size of each frame.
type harness struct {
	testing.TB
	*model
	project string
}

func newHarness(t testing.TB, in io.ReadCloser, width, height int) harness {
	dir := t.TempDir()
	lib, err := openStore(dir)
	if err != nil {
		t.Fatal(err)
	}
	live := lib.follow(in)
	t.Cleanup(live.stop)
	r := harness{t, newModel(liveScreen(lib, "run", live), true), dir}
	r.resize(width, height)
	return r
}

func openFile(t testing.TB, name string) *os.File {
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func fixture(t testing.TB, width, height int) harness {
	r := newHarness(t, openFile(t, "testdata/run.jsonl"), width, height)
	r.awaitRecords(11)
	return r
}

func (r harness) awaitRecords(n int) {
	for s := r.screens[0]; s.run.Records() < n; {
		r.Update(s.feed.next())
	}
}

func (r harness) resize(width, height int) { r.Update(tea.WindowSizeMsg{Width: width, Height: height}) }

// keys types text, in which a line feed is Enter.
func (r harness) keys(text string) {
	for _, key := range text {
		switch key {
		case '\n':
			r.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
		case tea.KeyEscape:
			r.Update(tea.KeyPressMsg{Code: key})
		default:
			r.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	}
}

// finishSearch delivers the steps of a search, as the program would.
func (r harness) finishSearch() {
	for r.scan != nil {
		r.Update(r.scan.next())
	}
}

func (r harness) frame() string {
	r.Helper()
	lines := strings.Split(ansi.Strip(r.View().Content), "\n")
	if len(lines) != r.height {
		r.Fatalf("%d lines on a screen of %d", len(lines), r.height)
	}
	for i, line := range lines {
		if ansi.StringWidth(line) > r.width {
			r.Fatalf("%q is wider than %d", line, r.width)
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

func (r harness) shows(text string, want bool) {
	r.Helper()
	if frame := r.frame(); strings.Contains(frame, text) != want {
		r.Fatalf("shows %q: want %v\n%s", text, want, frame)
	}
}

// selection returns the first selected line, and its row.
func (r harness) selection() (string, int) {
	before, after, _ := strings.Cut(r.frame(), "▌")
	line, _, _ := strings.Cut(after, "\n")
	return line, strings.Count(before, "\n")
}
