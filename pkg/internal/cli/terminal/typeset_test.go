package terminal

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/clipperhouse/uax29/v2/graphemes"
	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

var pieces = []string{"a", "word", " ", "   ", "\n", "潮汐", "。", "한글", "e\u0301", "🚢", "👩‍👩‍👧", "🇯🇵", "❤️", "https://example.com/a/long/path"}

func drawText(t *rapid.T, from []string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(from), 0, 40).Draw(t, "text"), "")
}

func ink(text string) string { return strings.NewReplacer(" ", "", "\n", "").Replace(text) }

func TestWrap(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		text, width := drawText(t, pieces), rapid.IntRange(1, 60).Draw(t, "width")
		boundaries, widest := []int{0}, 0
		for clusters := graphemes.FromString(text); clusters.Next(); {
			boundaries, widest = append(boundaries, clusters.End()), max(widest, Width(clusters.Value()))
		}
		end := 0
		for _, row := range wrap(text, width) {
			line := text[row.start:row.end]
			if ink(text[end:row.start]) != "" {
				t.Fatalf("%q is dropped", text[end:row.start])
			}
			if max(ansi.StringWidth(line), ansi.StringWidthWc(line)) > width && utf8.RuneCountInString(line) > 1 {
				t.Fatalf("%q is too wide", line)
			}
			if widest <= width && !slices.Contains(boundaries, row.end) {
				t.Fatalf("%q ends within a grapheme", line)
			}
			end = row.end
		}
		if ink(text[end:]) != "" {
			t.Fatalf("%q is dropped", text[end:])
		}
	})
}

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

func TestBreaks(t *testing.T) {
	for text, want := range map[string]string{
		"high water at noon": "high|water at|noon",
		"  indented":         "  indent|ed",
		"满潮在正。午":             "满潮在|正。午",
		"a\n\nb":             "a||b",
	} {
		var rows []string
		for _, row := range wrap(text, 8) {
			rows = append(rows, text[row.start:row.end])
		}
		if got := strings.Join(rows, "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWrapKeepsLongWordsWhole(t *testing.T) {
	for line, want := range map[string]string{
		"high water at noon":            "high|water at|noon",
		"see https://a.example/潮汐 next": "see|https://a.example/潮汐|next",
		"  indented word":               "  indented|word",
		"潮汐 潮汐":                         "潮汐|潮汐",
		"":                              "",
	} {
		if got := strings.Join(Wrap(line, 8), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
