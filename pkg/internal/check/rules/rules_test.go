package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The rules are tested through cite-check. This keeps a new one from going without.
func TestEveryRuleHasACase(t *testing.T) {
	files, err := filepath.Glob("../../../../testscripts/check/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var scripts strings.Builder
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		scripts.Write(text)
	}
	for _, check := range append(Checks(), RunCheck) {
		for _, rule := range check.Rules {
			if name := string(rule.Severity) + ":" + rule.Name; !strings.Contains(scripts.String(), name) {
				t.Errorf("%s: no script in testscripts/check expects %s", check.Name, name)
			}
		}
	}
}
