package selection

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/testscripts/soak"
)

const asCommand = "SELECT_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		Main()
	}
	os.Exit(m.Run())
}

// decisions runs cite-select, and returns what became of each hit, in order.
func decisions(t *testing.T, input, temporary string, args ...string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(input)
	cmd.Env = []string{asCommand + "=1", "CITE_CONFIG=" + filepath.Join(cmd.Dir, "none.json"), "TMPDIR=" + temporary, "TMP=" + temporary}
	out, err := cmd.Output()
	var summary strings.Builder
	for line := range strings.Lines(string(out)) {
		fmt.Fprintln(&summary, gjson.GetMany(line, "type", "reason", "url", "twin"))
	}
	return summary.String(), err
}

// Padding changes no decision, but makes the same hits too large for memory.
func TestDecisionsAreTheSameFromDisk(t *testing.T) {
	const queries, hits = 300, 5
	random := soak.Rand(t)
	var input strings.Builder
	for q := range queries {
		fmt.Fprintf(&input, `{"type":"query","q":"tides %d @","keep":%d,"prefer":["site%d.example"]}`+"\n", q, 1+random.IntN(3), random.IntN(4))
	}
	for q := range queries {
		for rank := range hits {
			fmt.Fprintf(&input, `{"type":"hit","url":"https://site%d.example/%d","title":"Tides","rank":%d,"q":"tides %d @"}`+"\n",
				random.IntN(4), random.IntN(queries), 1+rank, q)
		}
	}
	padded, absent := strings.ReplaceAll(input.String(), "@", strings.Repeat(" ", 15_000)), filepath.Join(t.TempDir(), "absent")
	for _, args := range [][]string{nil, {"--budget", "400"}} {
		want, err := decisions(t, input.String(), absent, args...)
		if err != nil || !strings.Contains(want, "duplicate") || strings.Contains(want, "over-budget") != (args != nil) {
			t.Fatalf("%v in memory: %v\n%.300s", args, err, want)
		}
		if got, err := decisions(t, padded, t.TempDir(), args...); err != nil || got != want {
			t.Errorf("%v: the decisions differ, %v", args, err)
		}
		if got, err := decisions(t, padded, absent, args...); err == nil || !strings.Contains(got, "file-error") {
			t.Errorf("%v needed no temporary file: %v", args, err)
		}
	}
}
