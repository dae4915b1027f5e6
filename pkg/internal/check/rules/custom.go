package rules

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/jq"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/recipes"
)

// CustomRule is a team's own jq program.
type CustomRule struct {
	// Name is its path, or the name of a recipe.
	Name   string
	Source string
	// Err says why it could not be read.
	Err error
}

// ReadCustomRule returns the recipe with a name, or for a path the file that
// read gives.
func ReadCustomRule(name string, read func(path string) ([]byte, error)) CustomRule {
	data, err := fs.ReadFile(recipes.Rules, "rules/"+name+".jq")
	if err != nil {
		data, err = read(name)
	}
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = fmt.Errorf("it is no file and no recipe; %s", suggest.Hint(name, recipeNames()))
	}
	source, problem := textfile.Decode(data)
	if problem != nil {
		err = errors.New(problem.Message)
	}
	return CustomRule{name, source, err}
}

func recipeNames() []string {
	files, _ := fs.Glob(recipes.Rules, "rules/*.jq") // the pattern is valid
	return mapSlice(files, ruleName)
}

func ruleName(file string) string {
	return strings.TrimSuffix(path.Base(strings.ReplaceAll(file, `\`, "/")), ".jq")
}

var custom = &Check{
	Name:     "custom",
	Doc:      "Your own jq rules, from --rule and kit.json, find no problem. A problem that one reports is named after that rule's file.",
	PassRule: "custom",

	usesPolicy: true,
	examined: func(s *checkInput) (int, string) {
		var names []string
		for _, rule := range s.customRules() {
			names = append(names, rule.Name)
		}
		return min(len(names), len(s.evidence)+len(s.unknowns)), fmt.Sprintf("%s with no objection: %s", plain.Count(len(names), "rule"), strings.Join(names, ", "))
	},
	Rules: []*Rule{
		{
			Name:     "rule-broken",
			Severity: stream.Fail,
			Doc:      "One of your rules cannot be read or compiled, stops with an error, or runs longer than rule-timeout. It also fails if it writes anything but true, false, a message, or an object with a message.",
			Remedy:   "mend the rule; cite check --snapshot prints its input",
			run:      runCustomRules,
		},
	},
}

func (s *checkInput) customRules() []CustomRule {
	const largest = 1 << 20
	rules := slices.Clone(s.Rules)
	for _, name := range s.policy.Rules {
		rule := ReadCustomRule(name, func(path string) ([]byte, error) {
			text, err := corpus.ReadFile(s.Tree, strings.ReplaceAll(path, `\`, "/"), largest)
			return []byte(text), err
		})
		if !slices.ContainsFunc(rules, func(r CustomRule) bool { return r.Name == name && r.Source == rule.Source }) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func runCustomRules(p *pass) {
	rules := p.customRules()
	if len(rules) == 0 {
		return
	}
	input, err := json.Marshal(p.facts())
	for _, rule := range rules {
		if err := cmp.Or(err, rule.Err); err != nil {
			p.reportf(project.Kit, 0, "the rule %s cannot be read: %v", rule.Name, withoutPath(err))
		} else if objections, err := p.evaluate(rule, input); err != nil {
			p.reportf(rule.Name, 0, "%v", err)
		} else {
			p.found = append(p.found, objections...)
		}
	}
}

func (p *pass) evaluate(rule CustomRule, input []byte) ([]stream.Diagnostic, error) {
	const mostObjections = 100000
	program, err := jq.Compile("the rule", rule.Source)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), p.RuleTimeout)
	defer cancel()
	var objections []stream.Diagnostic
	for value, err := range program.Run(ctx, input) {
		switch {
		case ctx.Err() != nil:
			return nil, fmt.Errorf("the rule ran for over %v", p.RuleTimeout)
		case err != nil:
			return nil, err
		case len(objections) == mostObjections:
			return nil, fmt.Errorf("the rule wrote over %d objections", mostObjections)
		case value == true:
			continue
		}
		d, err := parseRuleOutput(value)
		if err != nil {
			return nil, err
		}
		d.Check, d.Rule, d.File = p.check.Name, ruleName(rule.Name), cmp.Or(d.File, rule.Name)
		objections = append(objections, d)
	}
	return objections, nil
}

// parseRuleOutput turns one value that a jq rule wrote into a diagnostic. Null is
// refused, since a mistyped field gives null, and the rule could then never fail.
func parseRuleOutput(value any) (stream.Diagnostic, error) {
	d := stream.Diagnostic{Severity: stream.Fail}
	if message, ok := value.(string); ok {
		d.Message = message
	} else if value == false {
		d.Message = "the rule is false"
	} else if json.Unmarshal([]byte(jq.Text(value)), &d) != nil {
		d.Message = ""
	}
	if d.Message == "" || d.Severity != stream.Fail && d.Severity != stream.Warn {
		return d, fmt.Errorf("the rule wrote %.100q, not true, false, a message, or an object with a message and a severity of warn or fail", jq.Text(value))
	}
	return d, nil
}
