// Package planfile reads research/plan.json.
package planfile

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/spelling"
	"github.com/citekit/citekit/pkg/internal/textfile"
	"github.com/citekit/citekit/pkg/stream"
)

// DefaultRefreshDays is how long a capture stays fresh where nothing says.
const DefaultRefreshDays = 30

// Plan is what a project wants collected.
type Plan struct {
	Topic       string
	Budget      int
	RefreshDays int
	Targets     []stream.Target
	Queries     []stream.Query
	// Slips are ignored keys that look like misspelt ones.
	Slips []textfile.Problem
}

// OfProject returns what can be read of a project's plan, for a command that
// only wants its defaults. The root may be "".
func OfProject(root string) Plan {
	var data []byte
	if dir, err := os.OpenRoot(root); err == nil {
		defer dir.Close()
		if info, err := dir.Stat(project.Plan); err == nil && info.Mode().IsRegular() {
			data, _ = dir.ReadFile(project.Plan)
		}
	}
	plan, _ := Parse(data)
	return plan
}

// Parse reads a plan, and returns every problem that it has, in order of line.
func Parse(data []byte) (Plan, []textfile.Problem) {
	object, problems := textfile.JSONObject(data)
	p := parser{file: object, problems: problems}
	keys := p.keys(object.Result, "topic", "notes", "depth", "maxScrapes", "refreshDays", "limit", "perQuery", "prefer", "queries", "urls")
	plan := Plan{
		Topic:       p.text(keys["topic"]),
		Budget:      min(p.depth(keys["depth"]), p.integer(keys["maxScrapes"], 10, 0)),
		RefreshDays: p.integer(keys["refreshDays"], DefaultRefreshDays, 0),
	}
	// Without a limit or keep of its own, a query takes the user's settings.
	shared := stream.Query{Limit: p.integer(keys["limit"], 0, 1), Keep: p.integer(keys["perQuery"], 0, 1), Prefer: p.scopes(keys["prefer"])}
	for _, item := range p.list(keys["urls"]) {
		plan.Targets = append(plan.Targets, p.target(item))
	}
	for _, item := range p.list(keys["queries"]) {
		plan.Queries = append(plan.Queries, p.query(item, shared))
	}
	plan.Slips = p.slips
	slices.SortStableFunc(p.problems, func(a, b textfile.Problem) int { return a.Line - b.Line })
	return plan, p.problems
}

type parser struct {
	file            textfile.Object
	problems, slips []textfile.Problem
}

// value is a JSON value with the name by which a problem calls it. An absent
// or null one has the type [gjson.Null].
type value struct {
	gjson.Result
	name string
}

func (p *parser) problemf(v value, format string, args ...any) {
	p.problems = append(p.problems, textfile.Problem{Line: p.file.Line(v.Result), Message: v.name + " " + fmt.Sprintf(format, args...)})
}

// keys returns an object's known members, whatever the case of their names.
func (p *parser) keys(object gjson.Result, known ...string) map[string]value {
	members := map[string]value{}
	for key, member := range object.ForEach {
		name, slip := spelling.Nearest(strings.ReplaceAll(key.Str, "_", ""), known)
		if strings.EqualFold(name, strings.ReplaceAll(key.Str, "_", "")) {
			members[name] = value{member, name}
		} else if slip {
			message := fmt.Sprintf("the key %q is ignored; did you mean %q?", key.Str, name)
			p.slips = append(p.slips, textfile.Problem{Line: p.file.Line(member), Message: message})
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

func (p *parser) depth(v value) int {
	depths, pages := []string{"probe", "quick", "normal", "deep"}, []int{2, 4, 10, 25}
	tier := slices.Index(depths, cmp.Or(strings.ToLower(p.text(v)), "quick"))
	if tier < 0 {
		p.problemf(v, "cannot be %s; %s", v.Raw, spelling.Hint(v.Str, depths))
		return 0
	}
	return pages[tier]
}

func (p *parser) list(v value) []value {
	if !v.IsArray() {
		if v.Type != gjson.Null {
			p.problemf(v, "must be a list, in square brackets")
		}
		return nil
	}
	var items []value
	for _, item := range v.ForEach {
		items = append(items, value{item, fmt.Sprintf("item %d of %s", len(items)+1, v.name)})
	}
	return items
}

func (p *parser) scopes(v value) []string {
	items := []value{v}
	if v.Type != gjson.String {
		items = p.list(v)
	}
	var scopes []string
	for _, item := range items {
		for scope := range strings.FieldsFuncSeq(p.text(item), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			if _, ok := address.ParseScope(scope); !ok {
				p.problemf(item, "holds %q, which is not a host or host/path", scope)
			}
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// item reads an entry that is an object, or just the text of its first key.
func (p *parser) item(v value, known ...string) (string, map[string]value) {
	var keys map[string]value
	text := v.Str
	if v.IsObject() {
		keys = p.keys(v.Result, known...)
		text = keys[known[0]].Str
	}
	if text = strings.TrimSpace(text); text == "" {
		p.problemf(v, "must be text, or an object with text as its %q", known[0])
	}
	return text, keys
}

func (p *parser) query(v value, shared stream.Query) stream.Query {
	q, keys := p.item(v, "q", "why", "prefer")
	shared.Q, shared.Why, shared.Prefer = q, p.text(keys["why"]), slices.Concat(p.scopes(keys["prefer"]), shared.Prefer)
	return shared
}

func (p *parser) target(v value) stream.Target {
	typed, keys := p.item(v, "url", "type", "why")
	url, err := address.Typed(typed)
	if typed != "" && (err != nil || address.IsFile(url)) {
		p.problemf(v, "is %q, which is not an http or https URL", typed)
	}
	sourceType := cmp.Or(stream.SourceType(strings.ToUpper(p.text(keys["type"]))), stream.Primary)
	if !sourceType.Valid() {
		p.problemf(keys["type"], "must be P, S or L, not %s", keys["type"].Raw)
	}
	return stream.Target{URL: url, Trail: stream.Trail{Why: p.text(keys["why"]), SourceType: sourceType}}
}
