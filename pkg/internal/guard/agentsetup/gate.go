package agentsetup

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

// localSettings is one person's, and overrides [Settings].
const localSettings = ".claude/settings.local.json"

// Only exit 2 blocks a tool, so a missing cite has to end in that too.
const gateEntry = `{"matcher": "Edit|Write|NotebookEdit", "hooks": [{"type": "command", "command": "cite gate edit || exit 2", "timeout": 30}]}`

var preToolUse = jsonPath{keys: []string{"hooks", "PreToolUse"}, isList: true}

var editGate = Part{
	Name: "edit-gate", Title: "the edit gate", File: Settings,
	isIn: func(text string) (bool, *textfile.Problem) {
		hooks, problem := gateHooks(text)
		return len(hooks) > 0, problem
	},
	addTo:  func(text string) string { return preToolUse.add(text, gateEntry) },
	faults: gateFaults,
}

// gateHook is a hook that runs the edit gate.
type gateHook struct {
	matcher, command string
	seconds          float64
}

var (
	runsGate    = regexp.MustCompile(`^[^#]*\bcite(\.exe)?["']? +gate +edit\b`)
	plainCall   = regexp.MustCompile(`^\s*([\w./-]*cite) +gate\b`)
	blocksAfter = regexp.MustCompile(`\bexit +2\b`)
	plainNames  = regexp.MustCompile(`^[\w|, -]+$`)
)

func gateHooks(text string) (found []gateHook, problem *textfile.Problem) {
	const defaultSeconds = 600
	groups, problem := preToolUse.contents(text)
	for _, group := range groups.Array() {
		for _, hook := range group.Get("hooks").Array() {
			if command := hook.Get("command").Str; runsGate.MatchString(command) {
				found = append(found, gateHook{group.Get("matcher").Str, command, cmp.Or(hook.Get("timeout").Num, defaultSeconds)})
			}
		}
	}
	return found, problem
}

// matches reports whether the hook runs for a tool. Plain names match exactly, and
// anything else is a regular expression.
func (h gateHook) matches(tool string) bool {
	if plainNames.MatchString(h.matcher) {
		return slices.Contains(strings.FieldsFunc(h.matcher, func(r rune) bool { return strings.ContainsRune("|, ", r) }), tool)
	}
	matches, _ := regexp.MatchString(h.matcher, tool) // a broken one matches nothing
	return matches || h.matcher == "*"
}

func gateFaults(text string, at Machine) (faults []Fault) {
	hooks, _ := gateHooks(text)
	unseen := []string{"Edit", "Write", "NotebookEdit"}
	for _, hook := range hooks {
		unseen = slices.DeleteFunc(unseen, hook.matches)
		faults = append(faults, hook.faults(at)...)
	}
	if len(unseen) > 0 {
		faults = append(faults, failing("edit-gate-matcher", "the gate's matcher leaves out "+strings.Join(unseen, " and ")))
	}
	const switchKey = "disableAllHooks"
	where, disabled := Settings, gjson.Get(text, switchKey)
	local, _ := read(at.Root, localSettings) // a file that cannot be read sets nothing
	if value := gjson.Get(local.text, switchKey); value.Exists() {
		where, disabled = localSettings, value
	}
	if disabled.Type == gjson.True {
		faults = append(faults, failing("edit-gate-disabled", switchKey+" in "+where+" switches the gate off"))
	}
	return faults
}

func (h gateHook) faults(at Machine) (faults []Fault) {
	if call := plainCall.FindStringSubmatch(h.command); call != nil {
		faults = at.requireProgram("edit-gate-command", call[1], "the gate cannot run")
	}
	if !blocksAfter.MatchString(h.command) {
		faults = append(faults, warning("edit-gate-open", `a missing cite would let every edit through; end the command with "|| exit 2"`))
	}
	if h.seconds <= at.GateTimeout.Seconds() {
		faults = append(faults, warning("edit-gate-timeout", fmt.Sprintf(
			"the hook's timeout of %gs is not above gate-timeout (%s), so a slow gate lets the edit through", h.seconds, at.GateTimeout)))
	}
	return faults
}
