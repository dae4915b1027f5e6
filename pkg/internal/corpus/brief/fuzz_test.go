package brief

import (
	"strings"
	"testing"
)

// FuzzRedraft puts a person's remark at any line of any brief.
func FuzzRedraft(f *testing.F) {
	const remark = "A remark that must stay.\n"
	f.Add(draftNumber(0).Over(""), uint(7))
	f.Add("<!-- citekit:brief=scaffold -->\n# Brief\r\n\n## Decision\n```\nReviewed by: me\n", uint(2))
	f.Fuzz(func(t *testing.T, old string, place uint) {
		lines := strings.SplitAfter(strings.ToValidUTF8(old, ""), "\n")
		lines[place%uint(len(lines))] = remark + lines[place%uint(len(lines))]
		text := draftNumber(1).Over(strings.Join(lines, ""))
		if !strings.Contains(text, strings.TrimSpace(remark)) {
			t.Errorf("the remark is lost:\n%s", text)
		}
		if b := Parse(text); b.Inputs != draftNumber(1).Inputs || b.StampLine < 1 {
			t.Errorf("the stamp reads as %+v:\n%s", b, text)
		}
	})
}
