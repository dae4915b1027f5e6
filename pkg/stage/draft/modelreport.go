package draft

import (
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/citations"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/model/openai"
	"github.com/citekit/citekit/pkg/internal/publish/answer"
	"github.com/citekit/citekit/pkg/internal/publish/compose"
	"github.com/citekit/citekit/pkg/stream"
)

// modelReport has each model draft from the passages that the extractive report found
// on topic. When that found none, no model is asked to make something of nothing.
func modelReport(ctx context.Context, call *command.Call, m *reportInput) (answer.Report, error) {
	if m.stageFailedEarlier(call) {
		return answer.Report{}, command.Exit(2)
	}
	quoted, err := quoteReport(ctx, m)
	if err != nil || len(quoted.Sources) == 0 {
		quoted.Gaps = append(quoted.Gaps, m.skippedSearches...)
		return quoted, err
	}
	for f := range m.allPassages {
		if f.skipReason != offTopic {
			f.skipReason = ""
		}
	}
	unanswered := m.unanswered()
	p, err := newModelSet(call, m)
	if err != nil {
		return answer.Report{}, err
	}
	passages := m.passagesForModels()
	var drafts []compose.Draft
	for _, a := range p.authors {
		readable := p.readableBy(ctx, a, passages)
		if len(readable) == 0 {
			return answer.Report{}, withRemedyInMessage(openai.Withhold(a.Model))
		} else if len(readable) < len(passages) {
			call.Warnf("%v", withRemedyInMessage(openai.Withhold(a.Model)))
		}
		d, err := a.Write(ctx, readable)
		if err != nil {
			return answer.Report{}, withRemedyInMessage(err)
		} else if d.RepairErr != nil {
			call.Warnf("the draft was not repaired: %v", d.RepairErr)
		}
		d.Withheld = len(passages) - len(readable)
		drafts = append(drafts, d)
	}
	m.markUnshown(drafts)
	r := compose.Report(m.question, m.now.UTC(), drafts, passages)
	r.Sources = m.sourcesOf(r.Sections)
	r.Gaps = slices.Concat(r.Gaps, unanswered, m.recencyGaps(r.Sources), m.skippedSearches, m.meaningGaps(), m.failureGaps())
	return r, nil
}

// unanswered names the queries with no passage on topic, which a model may pass over in silence.
func (m *reportInput) unanswered() (gaps []string) {
	for _, p := range m.subquestions {
		if !slices.ContainsFunc(p.passages, func(f *passageHit) bool { return f.skipReason != offTopic }) {
			gaps = append(gaps, gapsOf(p, m.weighTerms(p), nil)...)
		}
	}
	return gaps
}

func (m *reportInput) allPassages(yield func(*passageHit) bool) {
	for _, p := range m.subquestions {
		for _, f := range p.passages {
			if !yield(f) {
				return
			}
		}
	}
}

// withUncited adds a claim for each flagged sentence that cites nothing. A
// reader of the Markdown finds no claim there, so the audit would pass over it.
func withUncited(read citations.Report, answer answer.Report, markdown string) citations.Report {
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

// markUnshown sets the skipReason of each passage that no model was shown.
func (m *reportInput) markUnshown(drafts []compose.Draft) {
	withheld := !slices.ContainsFunc(drafts, func(d compose.Draft) bool { return d.Withheld == 0 })
	shown := map[string]bool{}
	for _, d := range drafts {
		for _, p := range d.Shown {
			shown[p.Hit.Snippet] = true
		}
	}
	for f := range m.allPassages {
		switch {
		case f.skipReason != "" || shown[f.Snippet]:
		case withheld && m.isPrivate(f):
			f.skipReason = openai.Withheld
		default:
			f.skipReason = outranked
		}
	}
}
