package mcp

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/testscripts/soak"
)

var (
	invisible = []string{
		"\x00", "\x1b", "\x7f", "\u009b", "\u00ad", "\u034f", "\u200b", "\u200d", "\u202e", "\u2066", "\u3164", "\ufe0f", "\ufeff",
		"\U000e0000", "\U000e0041", "\U000e0100",
	}
	visible = []string{
		"ferry", " ", "\n", "\r", "\u2028", "4", "²", "e", "\u0301", "港", "*", "[a]", "(b)", "<", "/", "untrusted", "-abcdef>", "UNTRUSTED",
	}
)

func randomText(random *rand.Rand, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(40) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestCleanTextHidesNothingAndCannotCloseItsMarker(t *testing.T) {
	random, s := soak.Rand(t), sanitizer{tag: "untrusted-abcdef"}
	for range 5000 {
		page := randomText(random, append(invisible[:len(invisible):len(invisible)], visible...)...)
		shown := s.mark(s.clean(page))
		if strings.ContainsAny(shown, strings.Join(invisible, "")) {
			t.Fatalf("%+q is shown as %+q", page, shown)
		}
		if markers := markerStart.FindAllString(shown, -1); shown != "" && len(markers) != 2 {
			t.Fatalf("%+q is shown with the markers %q", page, markers)
		}
	}
}

func TestCleanTextIsTheSameQuote(t *testing.T) {
	random, s := soak.Rand(t), sanitizer{tag: "untrusted-abcdef"}
	for range 5000 {
		page := randomText(random, append(invisible[:len(invisible):len(invisible)], visible...)...)
		// A link cannot span lines, so only a line's end is compared as a space.
		page = strings.NewReplacer("\r", " ", "\u2028", " ").Replace(page)
		if copied := withoutMarkers(s.mark(s.clean(page))); quote.Normalize(copied) != quote.Normalize(page) {
			t.Fatalf("%+q does not match its copy %+q", page, copied)
		}
	}
}

func TestPaginateLosesNothing(t *testing.T) {
	random := soak.Rand(t)
	for range 2000 {
		text, size := randomText(random, visible...), 4+random.IntN(30)
		pages := paginate(text, size)
		for _, page := range pages {
			if len(page) > size || !utf8.ValidString(page) || page == "" && text != "" {
				t.Fatalf("%q in pages of %d has %q", text, size, page)
			}
		}
		if strings.Join(pages, "") != text {
			t.Fatalf("%q became %q", text, pages)
		}
	}
}
