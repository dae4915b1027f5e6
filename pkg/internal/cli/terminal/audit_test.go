package terminal

import (
	"strings"
	"testing"

	"github.com/citekit/citekit/pkg/stream"
)

func TestItemKeepsItsColourWhenWrapped(t *testing.T) {
	var out strings.Builder
	p := &Printer{out: &out, colour: true, width: Indent + minWrapWidth}
	p.Item(SupportItem(stream.Support{Claim: stream.Claim{Text: "It was built by Ann Hale."}, Outcome: stream.Weak, Missing: []string{"Ann Hale"}}))
	got := strings.ReplaceAll(out.String(), eraseLine, "")
	if want := "It was built by \x1b[1;38;5;160m«Ann\x1b[0m\n          \x1b[1;38;5;160mHale»\x1b[0m.\n"; !strings.Contains(got, want) {
		t.Errorf("got %q, want it to hold %q", got, want)
	}
}
