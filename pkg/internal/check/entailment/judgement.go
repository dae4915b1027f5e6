package entailment

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/stream"
)

// ReasonContradicted is why a claim is ungrounded when the model finds that its
// source says otherwise.
const ReasonContradicted = "contradicted"

// threshold is the least score of a grounded claim.
const threshold = 0.5

// Judgement is what a source says of a claim.
type Judgement struct {
	lexical.Judgement
	// Unsupported is the part of the claim that is at fault, word for word, or "".
	Unsupported string
	// Deciding is the sentence of the passage that contradicts the claim, or "" if no one does.
	Deciding string
}

func (r *Reading) judgement(ctx context.Context) (Judgement, error) {
	score, contradicted := r.score()
	j := Judgement{Judgement: lexical.Judgement{Passage: r.Words.Passage, Score: math.Floor(score*1e4) / 1e4}}
	if j.Passage == "" && len(r.narrow.premise.statements) > 0 {
		j.Passage = r.ranking.Text(r.narrow.premise.statements[0])
	}
	if score >= threshold {
		j.Outcome, j.Context = stream.Grounded, r.context(j.Passage)
		return j, nil
	}
	if contradicted {
		return r.contradiction(ctx, j, r.against())
	}
	j.Outcome, j.Reason, j.Message = stream.Weak, lexical.ReasonPartial, "the source does not clearly say all of this"
	if j.Missing = r.Words.Missing; r.Words.Lacks() {
		j.Reason, j.Message = r.Words.Reason, r.Words.Message
	} else {
		j.Unsupported = r.unsupported()
	}
	return j, nil
}

// score returns how likely the claim is to be grounded, and whether it fails if it is not.
func (r *Reading) score() (score float64, contradicted bool) {
	if r.Translated {
		// With no words to confirm it, the model must be sure. The power takes that to the threshold.
		const sure, power = 0.9, 6.6
		return math.Pow(r.entailed(), power), min(r.narrow.Contradicts, r.wide.Contradicts) >= sure
	}
	if score = r.Features().Score(weights); r.IsRejected() {
		score *= threshold
	}
	return score, r.IsContradicted()
}

// contradiction fails the claim, and finds the sentence that most contradicts it
// when read alone.
func (r *Reading) contradiction(ctx context.Context, j Judgement, against answer) (Judgement, error) {
	const mostTried, sure, leastWorth = 3, 0.8, 0.35
	statements := against.premise.statements[:min(mostTried, len(against.premise.statements))]
	deciding, highest := statements[0], threshold
	for _, i := range statements {
		if len(statements) == 1 || highest >= sure {
			break
		}
		alone := answer{statement: against.statement, premise: r.ranking.withSubjects(r.ranking.compose([]int{i}))}
		if err := r.ask(ctx, &alone); err != nil {
			return j, err
		}
		if alone.Contradicts > highest {
			deciding, highest = i, alone.Contradicts
		}
	}
	j.Outcome, j.Reason, j.Message, j.Contradicted = stream.Ungrounded, ReasonContradicted, "the source says otherwise", true
	if highest > threshold || len(statements) == 1 {
		j.Deciding = r.ranking.Text(deciding)
	}
	// A sentence that is hardly about the claim does not displace one that is.
	if !strings.Contains(j.Passage, j.Deciding) {
		if r.ranking.worth[deciding] >= leastWorth {
			j.Passage = j.Deciding
		} else {
			j.Deciding = ""
		}
	}
	if against.statement != r.Claim {
		j.Unsupported = against.statement
	} else if !r.Translated {
		j.Unsupported = cmp.Or(r.weakClause(), r.ranking.Lacking([]int{deciding}))
	}
	return j, nil
}

// unsupported returns the clause that the source does not bear out, or else the
// longest run of words that it lacks.
func (r *Reading) unsupported() string {
	return cmp.Or(r.weakClause(), r.ranking.Lacking(r.narrow.premise.statements))
}

// weakClause returns the clause that the model rejects most, if it accepts another.
func (r *Reading) weakClause() string {
	if !slices.ContainsFunc(r.clauses, func(a answer) bool { return a.Entails >= threshold }) {
		return ""
	}
	if weakest := slices.MinFunc(r.clauses, byEntailment); weakest.Entails < threshold {
		return weakest.statement
	}
	return ""
}

func byEntailment(a, b answer) int { return cmp.Compare(a.Entails, b.Entails) }

// context returns the sentences outside the passage that a grounded claim draws on.
func (r *Reading) context(passage string) []string {
	if r.Words.Outcome == stream.Grounded {
		return r.Words.Context
	}
	var sentences []string
	var shown lexical.Shared
	for _, i := range r.narrow.premise.statements[:min(narrow.statements, len(r.narrow.premise.statements))] {
		if text := r.ranking.Text(i); r.ranking.Shared(i)&^shown != 0 && !strings.Contains(passage, text) {
			sentences = append(sentences, text)
		}
		shown |= r.ranking.Shared(i)
	}
	return sentences
}
