package draft

import (
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/citations"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/pkg/internal/publish/compose"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
	"github.com/citekit/citekit/pkg/stream"
)

// write has each model draft from the passages that the extractive report found
// on topic. When that found none, no model is asked to make something of nothing.
func write(ctx context.Context, call *command.Call, m *material) (documents.Report, error) {
	if m.hasBroken(call) {
		return documents.Report{}, command.Exit(2)
	}
	quoted, err := extract(ctx, m)
	if err != nil || len(quoted.Sources) == 0 {
		quoted.Gaps = append(quoted.Gaps, m.shortfalls...)
		return quoted, err
	}
	for f := range m.all {
		if f.fate != offTopic {
			f.fate = ""
		}
	}
	unanswered := m.unanswered()
	p, err := newPanel(call, m)
	if err != nil {
		return documents.Report{}, err
	}
	passages := m.forModels()
	var drafts []compose.Draft
	for _, a := range p.authors {
		readable := p.readableBy(ctx, a, passages)
		if len(readable) == 0 {
			return documents.Report{}, inOneLine(openai.Withhold(a.Model))
		} else if len(readable) < len(passages) {
			call.Warnf("%v", inOneLine(openai.Withhold(a.Model)))
		}
		d, err := a.Write(ctx, readable)
		if err != nil {
			return documents.Report{}, inOneLine(err)
		} else if d.RepairErr != nil {
			call.Warnf("the draft was not repaired: %v", d.RepairErr)
		}
		d.Withheld = len(passages) - len(readable)
		drafts = append(drafts, d)
	}
	m.setFates(drafts)
	r := compose.Report(m.question, m.now.UTC(), drafts, passages)
	r.Sources = m.sourcesOf(r.Sections)
	r.Gaps = slices.Concat(r.Gaps, unanswered, m.doubtsOfAge(r.Sources), m.shortfalls, m.losses())
	if len(r.Gaps) == 0 {
		r.Gaps = []string{"No model named a gap, which does not show that there is none."}
	}
	return r, nil
}

// unanswered names the queries with no passage on topic, which a model may pass over in silence.
func (m *material) unanswered() (gaps []string) {
	for _, p := range m.parts {
		if !slices.ContainsFunc(p.passages, func(f *found) bool { return f.fate != offTopic }) {
			gaps = append(gaps, gapsOf(p, m.needOf(p), nil)...)
		}
	}
	return gaps
}

func (m *material) all(yield func(*found) bool) {
	for _, p := range m.parts {
		for _, f := range p.passages {
			if !yield(f) {
				return
			}
		}
	}
}

// withUncited adds a claim for each flagged sentence that cites nothing. A
// reader of the Markdown finds no claim there, so the audit would pass over it.
func withUncited(read citations.Report, answer documents.Report, markdown string) citations.Report {
	for _, section := range answer.Sections {
		for _, p := range section.Paragraphs {
			for _, s := range p.Sentences {
				if s.Flag != "" && len(s.IDs) == 0 {
					read.Claims = append(read.Claims, stream.Claim{Text: s.Text, URLs: []string{}, Line: p.LineIn(markdown)})
				}
			}
		}
	}
	slices.SortStableFunc(read.Claims, func(a, b stream.Claim) int { return a.Line - b.Line })
	return read
}

// setFates accounts for the passages that no model was shown.
func (m *material) setFates(drafts []compose.Draft) {
	withheld := !slices.ContainsFunc(drafts, func(d compose.Draft) bool { return d.Withheld == 0 })
	shown := map[string]bool{}
	for _, d := range drafts {
		for _, p := range d.Shown {
			shown[p.Hit.Snippet] = true
		}
	}
	for f := range m.all {
		switch {
		case f.fate != "" || shown[f.Snippet]:
		case withheld && m.isPrivate(f):
			f.fate = openai.Withheld
		default:
			f.fate = outranked
		}
	}
}
