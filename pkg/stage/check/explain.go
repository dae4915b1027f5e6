package check

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/stream"
)

// explanation is a rule's declaration.
type explanation struct {
	Check    string          `json:"check"`
	Rule     string          `json:"rule"`
	Severity stream.Severity `json:"severity"`
	Doc      string          `json:"doc"`
	Remedy   string          `json:"remedy,omitempty"`
}

func (explanation) RecordType() stream.Type { return "rule" }

// explain prints every rule that goes by a name: its own, its check's, or both
// as "check/rule".
func explain(call *command.Call, name string) error {
	var names []string
	found := false
	for _, e := range explanations() {
		names = append(names, e.Check, e.Rule)
		if !strings.EqualFold(name, e.Rule) && !strings.EqualFold(name, e.Check) && !strings.EqualFold(name, e.Check+"/"+e.Rule) {
			continue
		}
		found = true
		if call.Out.Format == command.Text {
			call.Out.Text.Line(terminal.Label(terminal.Plain, string(e.Severity)), terminal.Bold.Of("%s/%s", e.Check, e.Rule))
			call.Out.Text.Block(terminal.Indent, terminal.Plain.Of("%s", e.Doc))
			call.Out.Text.Remedy(e.Remedy)
		} else if err := call.Out.Write(e); err != nil {
			return err
		}
	}
	if !found {
		return failure.New(failure.Usage, "there is no rule %q", name).WithRemedy("%s", suggest.Hint(name, names))
	}
	return nil
}

func explanations() []explanation {
	var all []explanation
	for _, check := range append(rules.Checks(), rules.RunCheck) {
		for _, rule := range check.Rules {
			all = append(all, explanation{check.Name, rule.Name, rule.Severity, rule.Doc, rule.Remedy})
		}
		if check.PassRule != "" {
			all = append(all, explanation{check.Name, check.PassRule, stream.Pass, check.Doc, ""})
		}
	}
	return all
}
