package entailment

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/stream"
)

// Screen is [Judge] for a sentence that may be the writer's own, and need only not be
// contradicted. The model reads it once, and again only if it finds a contradiction. It must
// then be sure, since it often takes a sentence about something else for one.
func Screen(ctx context.Context, model Model, c Case) (Judgement, error) {
	const leastFound, sure = 0.25, 0.8
	if c.Translated || IsSettled(c.Words) {
		return Judge(ctx, model, c)
	}
	r := &Reading{Case: c, model: model, ranking: rank(c.Lexicon.Overlap(c.Claim, c.Source), c.Title)}
	r.signs = r.ranking.Signs(r.ranking.premise(wide).statements)
	if r.narrow = (answer{statement: c.Claim, premise: r.ranking.closest()}); r.narrow.premise.text == "" || r.signs.Found < leastFound {
		return Judgement{Judgement: c.Words.Strict()}, nil
	}
	if err := r.ask(ctx, &r.narrow); err != nil {
		return Judgement{}, err
	}
	if r.wide = r.narrow; r.narrow.Contradicts >= sure {
		r.wide.premise = r.ranking.premise(wide)
		if err := r.ask(ctx, &r.wide); err != nil {
			return Judgement{}, err
		}
	}
	if score, contradicted := r.score(); score < threshold && contradicted && min(r.narrow.Contradicts, r.wide.Contradicts) < sure {
		return Judgement{Judgement: lexical.Judgement{
			Outcome: stream.Weak, Reason: lexical.ReasonPartial, Message: "the source does not clearly say this",
			Passage: c.Words.Passage, Missing: c.Words.Missing,
		}}, nil
	}
	return r.judgement(ctx)
}
