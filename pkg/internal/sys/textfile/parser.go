package textfile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/sys/suggest"
)

// Parser reads the values of a JSON file that people write, and gathers every
// problem, so that one round of edits mends it.
type Parser struct {
	file     Object
	problems []Problem
}

// Value is a JSON value with the name by which a problem calls it. An absent
// or null one has the type [gjson.Null].
type Value struct {
	gjson.Result
	Name string
}

// Typo is an unknown key that looks like a misspelling of a known one.
type Typo struct {
	Value
	Meant string
}

// NewParser returns a parser for a file that holds one object, and that object.
func NewParser(data []byte) (*Parser, Value) {
	file, problems := JSONObject(data)
	return &Parser{file, problems}, Value{file.Result, "the file"}
}

// Problems returns all that was wrong, in order of line.
func (p *Parser) Problems() []Problem {
	slices.SortStableFunc(p.problems, func(a, b Problem) int { return a.Line - b.Line })
	return p.problems
}

// Line returns the line on which a value starts.
func (p *Parser) Line(v Value) int { return p.file.Line(v.Result) }

// Problemf notes a problem. The message follows the value's name.
func (p *Parser) Problemf(v Value, format string, args ...any) {
	p.problems = append(p.problems, Problem{p.Line(v), v.Name + " " + fmt.Sprintf(format, args...)})
}

var withoutJoiners = strings.NewReplacer("_", "", "-", "")

// Members returns an object's known members, whatever their case or joiners.
func (p *Parser) Members(v Value, known ...string) (map[string]Value, []Typo) {
	members, spelt := map[string]Value{}, map[string]string{}
	if !v.IsObject() {
		if v.Type != gjson.Null {
			p.Problemf(v, "must be an object, in braces")
		}
		return members, nil
	}
	var typos []Typo
	for key, member := range v.ForEach {
		typed := withoutJoiners.Replace(key.Str)
		name, isTypo := suggest.Nearest(typed, known)
		switch {
		case !strings.EqualFold(name, typed):
			if isTypo {
				typos = append(typos, Typo{Value{member, key.Str}, name})
			}
		case members[name].Exists() && spelt[name] != key.Str: // the same spelling twice is a problem already
			p.Problemf(Value{member, key.Str}, "and %s are the same key", spelt[name])
		default:
			members[name], spelt[name] = Value{member, name}, key.Str
		}
	}
	return members, typos
}

// Text returns a string, trimmed. An absent one is "".
func (p *Parser) Text(v Value) string {
	if v.Type != gjson.String && v.Type != gjson.Null {
		p.Problemf(v, "must be text, in quotation marks")
	}
	return strings.TrimSpace(v.Str)
}

// Integer returns a whole number, or fallback for one that is absent or wrong.
func (p *Parser) Integer(v Value, fallback, least int) int {
	if v.Type == gjson.Null {
		return fallback
	}
	if v.Type != gjson.Number || v.Num != math.Trunc(v.Num) || v.Num < float64(least) || v.Num > math.MaxInt32 {
		p.Problemf(v, "must be a whole number, %d or more, not %s", least, v.Raw)
		return fallback
	}
	return int(v.Num)
}
