package plan

import (
	"github.com/citekit/citekit/pkg/internal/corpus/planfile"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/question"
	"github.com/citekit/citekit/pkg/stream"
)

func (p *planner) readQuestion(asked string) error {
	parts := question.Parts(asked)
	if len(parts) == 0 {
		return p.call.Usagef("the question has no word to search for")
	}
	p.run.Topic = plain.OneLine(asked)
	prefer := planfile.OfProject(p.root).Prefer
	p.add("question", func() error {
		for _, q := range parts {
			if err := p.call.Out.Write(stream.Query{Q: q, Prefer: prefer}); err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}
