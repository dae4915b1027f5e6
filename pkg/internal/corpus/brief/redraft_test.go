package brief

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

func draftNumber(n int) Draft {
	text := fmt.Sprintf("draft %d, line one\ndraft %d, line two\n", n, n)
	return Draft{Topic: "tides", Intent: text, Verified: text, Unknowns: text, Next: text, Warnings: text, Inputs: "0123456789abcdef"}
}

func TestRedraftKeepsText(t *testing.T) {
	random := soak.Rand(t)
	for range 200 {
		text, written := draftNumber(0).Over(""), []string{}
		for round := 1; round <= 3; round++ {
			lines := strings.Split(text, "\n")
			for range 3 {
				own := fmt.Sprintf([]string{"remark %d.", "## Heading %d.", "| row %d. |"}[random.IntN(3)], len(written))
				lines, written = slices.Insert(lines, random.IntN(len(lines)+1), own), append(written, own)
			}
			text = draftNumber(round).Over(strings.Join(lines, "\n"))
			for _, own := range written {
				if strings.Count(text, own) != 1 {
					t.Fatalf("%q is not there once:\n%s", own, text)
				}
			}
			if strings.Contains(text, fmt.Sprint("draft ", round-1)) || strings.Count(text, "brief-draft") != 1 {
				t.Fatalf("something of the old draft is left:\n%s", text)
			}
			if _, untouched := withoutStamp(text); !untouched || draftNumber(round).Over(text) != text {
				t.Fatalf("drafting again changes it:\n%s", text)
			}
		}
	}
}

func TestRedraftKeepsLineEndings(t *testing.T) {
	windows := strings.ReplaceAll(draftNumber(0).Over(""), "\n", "\r\n")
	if got := draftNumber(0).Over(windows); got != windows {
		t.Errorf("got %q", got)
	}
}

func TestReviewer(t *testing.T) {
	for text, want := range map[string]string{
		"Reviewed by: Agent\n":                     "agent",
		"```\nReviewed by: agent\n```\n":           undeclared,
		"Reviewed by: agent\nReviewed by: human\n": undeclared,
		"No such line.\n":                          undeclared,
	} {
		if got := Parse(text).Reviewer; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
