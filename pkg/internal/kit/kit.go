// Package kit reads research/kit.json, a project's policy.
package kit

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/spelling"
	"github.com/citekit/citekit/pkg/internal/textfile"
)

// The evidence policies. Under the strict one, the warnings about transport,
// completeness and corroboration are failures.
const (
	Pluralist = "pluralist"
	Strict    = "strict"
)

// Kit is a project's policy, with defaults filled in.
type Kit struct {
	MaxAgeDays     int
	EvidencePolicy string
	// Rules are jq files, by their path from the project's root, or the names of recipes.
	Rules []string
	// CodePaths are clean paths from the project's root. A change under one
	// must come with a change to the architecture map.
	CodePaths []string
	Verify    Verify
}

// Verify says how the project's tests are run.
type Verify struct {
	// Command and Judge are a program and its arguments. One that was written
	// as text is run by bash. Either may be empty.
	Command, Judge []string
	// JUnit is where the command writes its report, or "".
	JUnit   string
	Timeout time.Duration
}

// Read returns a project's policy. With no file, that is the default one. A
// caller that enforces policy must not go on when there are problems.
func Read(tree corpus.Tree) (Kit, []textfile.Problem) {
	const largest = 1 << 20
	text, err := corpus.ReadFile(tree, project.Kit, largest)
	if err != nil {
		text = "{}"
	}
	kit, problems := Parse([]byte(text))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problems = []textfile.Problem{{Line: 1, Message: err.Error()}}
	}
	return kit, problems
}

// Parse reads the bytes of a kit.json. A key that looks misspelt is a problem,
// since a policy that is ignored would let things pass.
func Parse(data []byte) (Kit, []textfile.Problem) {
	object, problems := textfile.JSONObject(data)
	p := &parser{object, problems}
	top := p.members(value{object.Result, "the file"}, "maxAgeDays", "evidencePolicy", "rules", "architecture", "verify", "kitPath", "codePaths")
	if misplaced := top["codePaths"]; misplaced.Exists() {
		p.problemf(misplaced, `belongs inside "architecture"`)
	}
	verify := p.members(top["verify"], "command", "judge", "junit", "timeoutSeconds")
	kit := Kit{
		MaxAgeDays:     p.integer(top["maxAgeDays"], 180, 0),
		EvidencePolicy: p.policy(top["evidencePolicy"]),
		Rules:          p.texts(top["rules"]),
		Verify: Verify{
			Command: p.command(verify["command"]),
			Judge:   p.command(verify["judge"]),
			JUnit:   p.text(verify["junit"]),
			Timeout: time.Duration(p.integer(verify["timeoutSeconds"], 600, 1)) * time.Second,
		},
	}
	for _, name := range p.texts(p.members(top["architecture"], "codePaths")["codePaths"]) {
		kit.CodePaths = append(kit.CodePaths, path.Clean(strings.TrimLeft(strings.ReplaceAll(name, `\`, "/"), "/")))
	}
	if len(kit.Verify.Command) == 0 && (len(kit.Verify.Judge) > 0 || kit.Verify.JUnit != "") {
		p.problemf(top["verify"], "needs a command")
	}
	slices.SortStableFunc(p.problems, func(a, b textfile.Problem) int { return a.Line - b.Line })
	return kit, p.problems
}

type parser struct {
	file     textfile.Object
	problems []textfile.Problem
}

type value struct {
	gjson.Result
	name string
}

func (p *parser) problemf(v value, format string, args ...any) {
	p.problems = append(p.problems, textfile.Problem{Line: p.file.Line(v.Result), Message: v.name + " " + fmt.Sprintf(format, args...)})
}

func (p *parser) members(v value, known ...string) map[string]value {
	members, spelt := map[string]value{}, map[string]string{}
	if !v.IsObject() {
		if v.Type != gjson.Null {
			p.problemf(v, "must be an object, in braces")
		}
		return members
	}
	for key, member := range v.ForEach {
		typed := strings.NewReplacer("_", "", "-", "").Replace(key.Str)
		name, slip := spelling.Nearest(typed, known)
		switch earlier := members[name]; {
		case !strings.EqualFold(name, typed):
			if slip {
				p.problemf(value{member, key.Str}, "is not a key; did you mean %s?", name)
			}
		case earlier.Exists() && spelt[name] != key.Str: // the same spelling twice is a problem already
			p.problemf(value{member, key.Str}, "and %s are the same key", spelt[name])
		default:
			members[name], spelt[name] = value{member, name}, key.Str
		}
	}
	return members
}

func (p *parser) text(v value) string {
	if v.Type != gjson.String && v.Type != gjson.Null {
		p.problemf(v, "must be text, in quotation marks")
	}
	return strings.TrimSpace(v.Str)
}

func (p *parser) integer(v value, standard, least int) int {
	if v.Type == gjson.Null {
		return standard
	}
	if v.Type != gjson.Number || v.Num != math.Trunc(v.Num) || v.Num < float64(least) || v.Num > math.MaxInt32 {
		p.problemf(v, "must be a whole number, %d or more, not %s", least, v.Raw)
		return standard
	}
	return int(v.Num)
}

func (p *parser) texts(v value) []string {
	var texts []string
	for _, item := range v.Array() {
		if item.Type != gjson.String {
			p.problemf(v, "must be a list of texts")
			return nil
		}
		texts = append(texts, item.Str)
	}
	return texts
}

func (p *parser) policy(v value) string {
	switch policy := strings.ToLower(p.text(v)); policy {
	case Strict:
		return Strict
	case Pluralist, "":
	default:
		p.problemf(v, "cannot be %s; %s", v.Raw, spelling.Hint(policy, []string{Pluralist, Strict}))
	}
	return Pluralist
}

func (p *parser) command(v value) []string {
	words := p.texts(v)
	if v.Type != gjson.Null && (len(words) == 0 || strings.TrimSpace(words[0]) == "") {
		p.problemf(v, "is empty")
		return nil
	}
	if v.Type == gjson.String {
		return []string{"bash", "-o", "pipefail", "-c", v.Str}
	}
	return words
}
