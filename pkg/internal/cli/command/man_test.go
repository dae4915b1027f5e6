package command

import "testing"

func TestRoffEscape(t *testing.T) {
	for text, want := range map[string]string{
		".gitignore\n.so x": `\&.gitignore` + "\n" + `\&.so x`,
		`--jq '.a "\n"'`:    `\-\-jq \(aq.a \(dq\en\(dq\(aq`,
	} {
		if got := roffEscape(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
