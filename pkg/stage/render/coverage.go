package render

import (
	"strings"

	"github.com/citekit/citekit/pkg/internal/capture"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/terms"
	"github.com/citekit/citekit/pkg/internal/view"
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

func (c *coverage) print(out *view.Printer) {
	if c.pages == 0 {
		return
	}
	var missing []string
	for i, word := range c.topic.Words {
		if !c.found.Has(i) {
			missing = append(missing, word)
		}
	}
	out.Line(view.Label(view.Faint, "advice"),
		view.Plain.Of("these pages hold %d of the topic's %s", c.found.Count(), view.Count(len(c.topic.Words), "term")))
	if len(missing) > 0 {
		out.Block(view.Indent, view.Plain.Of("none mentions: %s", strings.Join(missing, ", ")))
	}
}
