// Package checklist reads checklists of the subtopics that one kind of research
// should cover.
//
// # Format
//
// A recipe is Markdown with front matter. The text under it is for people.
//
//	---
//	name: webhooks
//	dimensions:
//	  - Delivery guarantees | A lost event must be noticed
//	---
//
// Other keys are ignored. An empty list or label is refused.
package checklist

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/recipes"
)

// Row is a subtopic, and why it matters.
type Row struct{ Label, Why string }

const folder = "checklists"

// Names returns the recipes that citekit ships.
func Names() []string {
	files, _ := fs.Glob(recipes.Checklists, folder+"/*.md") // the pattern is valid
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".md")
	}
	return files
}

// Load returns the rows of a shipped recipe, or else of the file with that name.
func Load(name string) ([]Row, error) {
	data, err := recipes.Checklists.ReadFile(folder + "/" + name + ".md")
	if err != nil {
		data, err = readFile(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, failure.New("bad-recipe", "there is no recipe or file %q", name).WithRemedy("%s", suggest.Hint(name, Names()))
	} else if err != nil {
		return nil, err
	}
	rows, problem := parse(data)
	if problem != nil {
		return nil, failure.New("bad-recipe", "%s", problem.In(name)).
			WithRemedy(`between two lines of "---", write "dimensions:" and under it lines of "- label | why"`)
	}
	return rows, nil
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return textfile.ReadAll(file, name)
}

func parse(data []byte) ([]Row, *textfile.Problem) {
	text, problem := textfile.Decode(data)
	if problem != nil {
		return nil, problem
	}
	var p parser
	for line := range strings.Lines(text) {
		p.line++
		if message := p.parseLine(line); message != "" {
			return nil, &textfile.Problem{Line: p.line, Message: message}
		}
		if p.closed {
			return p.rows, nil
		}
	}
	return nil, &textfile.Problem{Line: max(p.line, 1), Message: `no line of "---" ends the front matter`}
}

type parser struct {
	line           int
	opened, closed bool
	key            string // the last one, which owns the items under it
	rows           []Row
}

// parseLine reads one line, and says what is wrong with it.
func (p *parser) parseLine(raw string) (problem string) {
	const fence, list = "---", "dimensions"
	line := strings.TrimSpace(raw)
	key, value, isKey := strings.Cut(line, ":")
	switch {
	case line == "":
	case !p.opened && line != fence:
		return `a recipe starts with a line of "---"`
	case !p.opened:
		p.opened = true
	case line == fence && len(p.rows) == 0:
		return "the recipe lists no dimensions"
	case line == fence:
		p.closed = true
	case line[0] == '#':
	case line[0] == '-' && p.key == list:
		return p.parseItem(line[1:])
	case p.key == list && (!isKey || strings.Contains(key, "|") || !strings.HasPrefix(raw, line)):
		return `a dimension is one line that starts with "-"`
	case isKey && line[0] != '-':
		if p.key = strings.ToLower(strings.TrimSpace(key)); p.key == list && strings.TrimSpace(value) != "" {
			return `the dimensions go on lines of their own, under "dimensions:"`
		}
	}
	return ""
}

func (p *parser) parseItem(item string) (problem string) {
	item = strings.Join(strings.Fields(item), " ")
	if strings.Count(item, `"`) == 2 && item[0] == '"' && item[len(item)-1] == '"' { // as a YAML editor saves it
		item = strings.Trim(item, `"`)
	}
	label, why, _ := strings.Cut(item, "|")
	if label = strings.TrimSpace(label); label == "" {
		return "the dimension has no label"
	}
	p.rows = append(p.rows, Row{label, strings.TrimSpace(why)})
	return ""
}
