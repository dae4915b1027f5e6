package terminal

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

func TestRowsKeepEveryCharacter(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		e := Entry{Label: Red.Of("unverifiable"), Text: Styled(Bold, drawText(t, pieces)).Add(Faint, drawText(t, pieces))}
		layout := Layout{Width: rapid.IntRange(2, 130).Draw(t, "width")}
		var shown strings.Builder
		for _, row := range layout.Rows(e) {
			line := row.Margin.String() + row.Text.String()
			if shown.WriteString(line); Width(line) > layout.Width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if got, want := ink(shown.String()), ink(e.Label.Text+e.Text.String()); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestRowsAreSafe(t *testing.T) {
	unsafe := []string{"a", "\x1b[2J", "\a", "\r", "\t", "\b", "\x7f", "\u009b", "\x9b", "\u202e", "\u2066", "\u200f", "\u061c", "\u2028"}
	soak.Check(t, func(t *rapid.T) {
		text := drawText(t, unsafe)
		all := Styled(Plain, text+"\n").Fit(40)
		for _, row := range (Layout{Width: 50}).Rows(Entry{Label: Span{Text: text}, Text: Styled(Plain, text)}) {
			all = slices.Concat(all, row.Margin, row.Text)
		}
		shown := all.String()
		if !utf8.ValidString(shown) || strings.ContainsFunc(shown, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl) }) {
			t.Fatalf("%q", shown)
		}
	})
}
