package terminal

import (
	"strings"
	"testing"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/text/plain"
)

func TestCleanLetsNothingSteerATerminal(t *testing.T) {
	steers := func(r rune) bool {
		return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	for r := range rune(0x10000) {
		if got := plain.Clean(string(r)); strings.ContainsFunc(got, steers) || !steers(r) && got != string(r) {
			t.Errorf("%U became %q", r, got)
		}
	}
	if got, want := plain.Clean("שלום\u200f!\u200e\u061c\u2028a\u2029\u202eb"), "שלום! a \uFFFDb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
