package entailment

import (
	"cmp"
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/stream"
)

// FeatureNames names what [Reading.Features] measures.
var FeatureNames = []string{
	"constant",
	"entailed, by the premise that does so most",
	"entailed, by the premise that does so least",
	"entailed, in a claim of names and numbers",
	"contradicted",
	"contradicted, in a claim of names and numbers",
	"contradicted, where one sentence has the claim's words",
	"the score by words",
	"grounded by words, which are in order",
	"grounded by words, with a year",
	"a hedge is dropped",
	"an absolute is added",
	"a name stands elsewhere",
	"a number has another unit or limit",
}

// Features returns the measurements that the fit weighs.
func (r *Reading) Features() lexical.Features {
	s, entailed, contradicted := r.signs, odds(r.entailed()), r.against().Contradicts
	byWords := 0.0
	if r.Words.Outcome == stream.Grounded {
		byWords = 1
	}
	return lexical.Features{
		1,
		entailed, odds(min(r.narrow.Entails, r.wide.Entails)), entailed * s.Specific,
		contradicted, contradicted * s.Specific, contradicted * s.Restated,
		r.Words.Score, byWords * s.InOrder, byWords * s.Dated,
		s.Unhedged, s.Absolute, s.FarName, s.Remeasured,
	}
}

// IsRejected holds whatever the weights. One sentence has most of the claim's words, but
// the model doubts that the claim follows, or two of them have changed places. Or else
// both premises surely contradict the claim.
func (r *Reading) IsRejected() bool {
	const restated, unlikely, sure = 0.65, 0.15, 0.8
	return r.signs.Restated > restated && (r.entailed() < unlikely || r.signs.Swapped) || min(r.narrow.Contradicts, r.wide.Contradicts) > sure
}

// IsContradicted reports whether a claim that is not grounded fails. The model hardly
// ever gives a true claim even a small chance of contradiction, unless it is full of
// names and numbers. Then both premises must agree.
func (r *Reading) IsContradicted() bool {
	const specific, smallChance = 0.9, 0.15
	if r.signs.Specific >= specific {
		return min(r.narrow.Contradicts, r.wide.Contradicts) > threshold
	}
	return max(r.narrow.Contradicts, r.wide.Contradicts) >= smallChance
}

func (r *Reading) entailed() float64 { return max(r.narrow.Entails, r.wide.Entails) }

// against returns the answer that most contradicts the claim or a clause.
func (r *Reading) against() answer {
	return slices.MaxFunc(append([]answer{r.narrow, r.wide}, r.clauses...), func(a, b answer) int { return cmp.Compare(a.Contradicts, b.Contradicts) })
}

// odds returns the log-odds of a probability, scaled to run from -1 to 1.
func odds(p float64) float64 {
	const limit = 6
	return max(-limit, min(limit, math.Log(p/(1-p)))) / limit
}
