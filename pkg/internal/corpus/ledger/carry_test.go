package ledger

import (
	"strings"
	"testing"
)

// A mergedFrom field cannot make another entry pass for the one that it names.
func TestCarriedEntryIsRecognisedByItsContent(t *testing.T) {
	var theirHead, ourHead Head
	theirs := &Entry{Op: Scrape, At: "2026-01-02", URL: "https://example.com/a", ID: "E-01", Raw: "research/raw/a.md", BodySHA256: "aa"}
	ours := &Entry{Op: Scrape, URL: "https://example.com/b", ID: "E-01"}
	theirHead.Append(theirs)
	ourHead.Append(ours)
	carried := ourHead.Carry(theirs, "E-02", MergedName(theirs.Raw, "0123456789")).Text
	lost := func(line string) int {
		return Parse(ours.Text + "\n" + line + "\n").FirstLost(Parse(theirs.Text + "\n"))
	}

	if i := lost(carried); i >= 0 {
		t.Errorf("the carried entry counts as lost: %s", carried)
	}
	for old, forged := range map[string]string{"2026-01-02": "2026-01-01", "example.com/a": "example.com/c", `"aa"`: `"bb"`, "a.m01234567.md": "other.md"} {
		if lost(strings.Replace(carried, old, forged, 1)) != 0 {
			t.Errorf("an entry with %s in place of %s counts as carried", forged, old)
		}
	}
}
