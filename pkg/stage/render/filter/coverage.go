package filter

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// coverage is how much of the topic's vocabulary a run's pages hold. It is
// advice only: a page can use every word and answer nothing.
type coverage struct {
	tree  corpus.Tree // nil outside a project
	topic terms.Set
	found terms.Found
	pages int
}

func newCoverage() *coverage {
	tree, _ := corpus.OpenTree(project.Find()) // without one, only pages count
	return &coverage{tree: tree}
}

func (c *coverage) setTopic(topic string) {
	c.topic, c.found, c.pages = terms.Distinctive(topic), 0, 0
}

func (c *coverage) isComplete() bool { return c.found.Count() == len(c.topic.Stems) }

func (c *coverage) addText(text string) {
	if !c.isComplete() {
		c.found |= c.topic.In(text)
		c.pages++
	}
}

func (c *coverage) addCapture(file string) {
	if c.isComplete() || c.tree == nil || file == "" {
		return
	}
	if text, err := corpus.ReadFile(c.tree, file, capture.MaxBytes); err == nil {
		captured := capture.Parse(text)
		c.addText(captured.Title + "\n" + captured.Body)
	}
}

func (c *coverage) print(out *terminal.Printer) {
	if c.pages == 0 {
		return
	}
	var missing []string
	for i, word := range c.topic.Words {
		if !c.found.Has(i) {
			missing = append(missing, word)
		}
	}
	out.Line(terminal.Label(terminal.Faint, "advice"),
		terminal.Plain.Of("these pages hold %d of the topic's %s", c.found.Count(), plain.Count(len(c.topic.Words), "term")))
	if len(missing) > 0 {
		out.Block(terminal.Indent, terminal.Plain.Of("none mentions: %s", strings.Join(missing, ", ")))
	}
}
