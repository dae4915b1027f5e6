package terminal

import (
	"slices"
	"strings"
	"testing"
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
