package entailment

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
)

// Reading is what the model made of a case. Which pairs it is given depends on no
// fitted weight, so a new fit needs no new run of the model.
type Reading struct {
	Case
	model   Model
	ranking ranking
	// narrow and wide are the same where one pass was enough.
	narrow, wide answer
	clauses      []answer
	signs        lexical.Signs
}

// answer is the model's view of the claim, or of a clause of it, beside one premise.
type answer struct {
	statement string
	premise   premise
	Chances
}

// Read gives the model as few pairs as a case needs.
func Read(ctx context.Context, model Model, c Case) (*Reading, error) {
	// One pass reads a short source whole.
	const shortSource, decisive = 110, 0.95
	r := &Reading{Case: c, model: model, ranking: rank(c.Lexicon.Overlap(c.Claim, c.Source), c.Title)}
	closest, widest := r.ranking.closest(), r.ranking.premise(wide)
	if c.Translated && widest.text == "" {
		widest = r.ranking.opening(wide)
	}
	r.signs = r.ranking.Signs(widest.statements)
	r.narrow = answer{statement: c.Claim, premise: closest}
	isShort := len(strings.Fields(widest.text)) <= shortSource || closest.text == ""
	if isShort {
		r.narrow.premise = widest
	}
	if err := r.ask(ctx, &r.narrow); err != nil {
		return nil, err
	}
	if r.wide = r.narrow; !isShort && r.narrow.Entails < decisive {
		r.wide.premise = widest
		if err := r.ask(ctx, &r.wide); err != nil {
			return nil, err
		}
	}
	return r, r.readClauses(ctx)
}

// readClauses gives each clause its own premise. One that the source lacks may
// hide in a long claim, and a true claim may draw on places far apart.
func (r *Reading) readClauses(ctx context.Context) error {
	const leastFound = 0.4
	if r.signs.Found < leastFound {
		return nil
	}
	clauses := clausesOf(r.Claim)
	r.clauses = make([]answer, len(clauses))
	for i, clause := range clauses {
		r.clauses[i] = answer{statement: clause, premise: rank(r.Lexicon.Overlap(clause, r.Source), r.Title).closest()}
		if err := r.ask(ctx, &r.clauses[i]); err != nil {
			return err
		}
	}
	return nil
}

// ask fills in an answer. Nothing follows from an empty premise.
func (r *Reading) ask(ctx context.Context, a *answer) error {
	if a.premise.text == "" {
		a.Chances = Chances{Neutral: 1}
		return nil
	}
	hypothesis := a.statement
	if hypothesis != r.Claim {
		hypothesis = hypothesisOf(hypothesis)
	}
	// Both spellings of an amount mean the same, so the better answer counts.
	pairs := []Pair{{a.premise.text, hypothesis}}
	if converted := r.Lexicon.InUnitsOf(hypothesis, r.Source, a.premise.statements); converted != hypothesis {
		pairs = append(pairs, Pair{a.premise.text, converted})
	}
	chances, err := r.model.Classify(ctx, pairs)
	if err != nil {
		return err
	}
	a.Chances = slices.MaxFunc(chances, func(x, y Chances) int { return cmp.Compare(x.Entails, y.Entails) })
	return nil
}
