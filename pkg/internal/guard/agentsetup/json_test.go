package agentsetup

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

// settingsFile draws a JSON file in any layout, which has none, some or all of the way to a place.
func settingsFile(t *rapid.T) string {
	gap := func() string { return rapid.SampledFrom([]string{"", " ", "\n", "\n\t", "\r\n    "}).Draw(t, "gap") }
	container := func(brackets string, entries ...string) string {
		var kept []string
		for _, entry := range entries {
			if rapid.Bool().Draw(t, "kept") {
				kept = append(kept, gap()+entry+gap())
			}
		}
		return brackets[:1] + strings.Join(kept, ",") + gap() + brackets[1:]
	}
	const other = `"é}": [1.0, "\"]", {"mcpServers": 1e3}]`
	hooks := container("{}", `"PreToolUse":`+gap()+container("[]", `{"hooks": []}`, "7"), other)
	return gap() + container("{}", other, `"mcp\u0053ervers":`+gap()+container("{}", other), `"hooks":`+gap()+hooks, `"z": null`) + gap()
}

func TestRegistrationOnlyInserts(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		before := settingsFile(t)
		for _, part := range []Part{server, editGate} {
			if present, problem := part.isIn(before); present || problem != nil {
				t.Fatalf("%s: present %v, problem %v in %q", part.Name, present, problem, before)
			}
			after := part.addTo(before)
			if present, problem := part.isIn(after); !present || !json.Valid([]byte(after)) {
				t.Fatalf("%s is not in %q: %v", part.Name, after, problem)
			}
			shared := 0
			for shared < len(before) && before[shared] == after[shared] {
				shared++
			}
			if !strings.HasSuffix(after[shared:], before[shared:]) {
				t.Fatalf("%q is not %q with one insertion", after, before)
			}
		}
	})
}
