// Package planfile reads research/plan.json.
package planfile

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// DefaultRefreshDays is how long a capture stays fresh where nothing says.
const DefaultRefreshDays = 30

// Plan is what a project wants collected.
type Plan struct {
	Topic       string
	Budget      int
	RefreshDays int
	// Prefer is what the plan asks of every query.
	Prefer  []string
	Targets []stream.Target
	Queries []stream.Query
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
	reader, file := textfile.NewParser(data)
	p := parser{Parser: reader}
	keys := p.keys(file, "topic", "notes", "depth", "maxScrapes", "refreshDays", "limit", "perQuery", "prefer", "queries", "urls")
	plan := Plan{
		Topic:       p.Text(keys["topic"]),
		Budget:      min(p.depth(keys["depth"]), p.Integer(keys["maxScrapes"], 10, 0)),
		RefreshDays: p.Integer(keys["refreshDays"], DefaultRefreshDays, 0),
		Prefer:      p.scopes(keys["prefer"]),
	}
	// Without a limit or keep of its own, a query takes the user's settings.
	shared := stream.Query{Limit: p.Integer(keys["limit"], 0, 1), Keep: p.Integer(keys["perQuery"], 0, 1), Prefer: plan.Prefer}
	for _, item := range p.list(keys["urls"]) {
		plan.Targets = append(plan.Targets, p.target(item))
	}
	for _, item := range p.list(keys["queries"]) {
		plan.Queries = append(plan.Queries, p.query(item, shared))
	}
	plan.Slips = p.slips
	return plan, p.Problems()
}

type parser struct {
	*textfile.Parser
	slips []textfile.Problem
}

// keys returns an object's known members. A misspelt key does not stop a run.
func (p *parser) keys(object textfile.Value, known ...string) map[string]textfile.Value {
	members, slips := p.Members(object, known...)
	for _, slip := range slips {
		message := fmt.Sprintf("the key %q is ignored; did you mean %q?", slip.Name, slip.Meant)
		p.slips = append(p.slips, textfile.Problem{Line: p.Line(slip.Value), Message: message})
	}
	return members
}

func (p *parser) depth(v textfile.Value) int {
	depths, pages := []string{"probe", "quick", "normal", "deep"}, []int{2, 4, 10, 25}
	tier := slices.Index(depths, cmp.Or(strings.ToLower(p.Text(v)), "quick"))
	if tier < 0 {
		p.Problemf(v, "cannot be %s; %s", v.Raw, suggest.Hint(v.Str, depths))
		return 0
	}
	return pages[tier]
}

func (p *parser) list(v textfile.Value) []textfile.Value {
	if !v.IsArray() {
		if v.Type != gjson.Null {
			p.Problemf(v, "must be a list, in square brackets")
		}
		return nil
	}
	var items []textfile.Value
	for _, item := range v.ForEach {
		items = append(items, textfile.Value{Result: item, Name: fmt.Sprintf("item %d of %s", len(items)+1, v.Name)})
	}
	return items
}

func (p *parser) scopes(v textfile.Value) []string {
	items := []textfile.Value{v}
	if v.Type != gjson.String {
		items = p.list(v)
	}
	var scopes []string
	for _, item := range items {
		for scope := range strings.FieldsFuncSeq(p.Text(item), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			if _, ok := urls.ParseScope(scope); !ok {
				p.Problemf(item, "holds %q, which is not a host or host/path", scope)
			}
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// item reads an entry that is an object, or just the text of its first key.
func (p *parser) item(v textfile.Value, known ...string) (string, map[string]textfile.Value) {
	var keys map[string]textfile.Value
	text := v.Str
	if v.IsObject() {
		keys = p.keys(v, known...)
		text = keys[known[0]].Str
	}
	if text = strings.TrimSpace(text); text == "" {
		p.Problemf(v, "must be text, or an object with text as its %q", known[0])
	}
	return text, keys
}

func (p *parser) query(v textfile.Value, shared stream.Query) stream.Query {
	q, keys := p.item(v, "q", "why", "prefer")
	shared.Q, shared.Why, shared.Prefer = q, p.Text(keys["why"]), slices.Concat(p.scopes(keys["prefer"]), shared.Prefer)
	return shared
}

func (p *parser) target(v textfile.Value) stream.Target {
	typed, keys := p.item(v, "url", "type", "why")
	url, err := urls.Typed(typed)
	if typed != "" && (err != nil || urls.IsFile(url)) {
		p.Problemf(v, "is %q, which is not an http or https URL", typed)
	}
	sourceType := cmp.Or(stream.SourceType(strings.ToUpper(p.Text(keys["type"]))), stream.Primary)
	if !sourceType.Valid() {
		p.Problemf(keys["type"], "must be P, S or L, not %s", keys["type"].Raw)
	}
	return stream.Target{URL: url, Trail: stream.Trail{Why: p.Text(keys["why"]), SourceType: sourceType}}
}
