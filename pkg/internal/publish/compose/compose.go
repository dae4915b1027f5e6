// Package compose has a language model write from passages, and holds what it
// writes to them.
//
// # Method
//
// A model gets numbered passages as data, and has no tools. Its reply is taken
// apart into plain sentences, each with the pages that it cites. Each is judged
// as an audit would judge it, and those that fail get one round of repair. Code
// writes the report from those sentences: no byte of a reply is Markdown.
//
// # Promises
//
// A prompt fits the context (TestPromptsFit), and no passage can end its
// delimiter (TestPassagesStayData). A reply cannot add a link, an image, HTML,
// a heading or a source to the report (TestRepliesStayText).
//
// Instructions in a page are recognised by their English wording. One that is
// not recognised is like any false statement on that page: a sentence that
// repeats it is grounded.
package compose

import (
	"context"
	"slices"
	"time"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/pkg/stream"
)

// Server is where a model runs. [openai.Client] is one.
type Server interface {
	Chat(context.Context, openai.Prompt) (openai.Answer, error)
	TokensLeft(openai.Prompt) int
}

// Author is a model at work on a question.
type Author struct {
	Server   Server
	Model    string
	Question string
	Today    time.Time
	Judge    func([]*stream.Claim) ([]claims.Judged, error)
}

// Draft is what one model wrote, judged.
type Draft struct {
	Model     string
	Sentences []Sentence
	// Gaps are what the model says that the passages leave open.
	Gaps []string
	// Shown is the passages that fitted its context.
	Shown []Passage
	// Withheld counts the private passages that it was not given.
	Withheld int

	// First counts the sentences as they were before any repair.
	First  Tally
	Repair Repair
	// RepairErr is why a repair was not answered.
	RepairErr error
	// Invented counts the markers that named no given passage.
	Invented int
	CutOff   bool
}

// Write has the model draft from the passages, which come best first.
func (a Author) Write(ctx context.Context, passages []Passage) (Draft, error) {
	if !slices.ContainsFunc(passages, func(p Passage) bool { return p.Text != "" }) {
		return Draft{Model: a.Model}, nil
	}
	prompt, shown, err := a.draftPrompt(passages)
	if err != nil {
		return Draft{}, err
	}
	reply, err := a.Server.Chat(ctx, prompt)
	if err != nil {
		return Draft{}, err
	}
	said := parse(reply)
	d := Draft{Model: a.Model, Shown: shown, CutOff: reply.CutOff, Gaps: a.gapsOf(said, passages)}
	for _, s := range said.statements {
		sentences, invented := s.sentences(shown)
		d.Sentences, d.Invented = append(d.Sentences, sentences...), d.Invented+invented
	}
	d.Sentences = withoutRepeats(d.Sentences)
	if err := a.judge(d.Sentences, passages); err != nil {
		return Draft{}, err
	}
	if d.First = TallyOf(d.Sentences); d.First.Flagged() > 0 {
		err = a.repair(ctx, &d, passages)
	}
	return d, err
}
