package entailment

import (
	"math"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
)

// FeatureNames names what [Reading.Features] measures.
var FeatureNames = []string{"constant", "entailed", "contradicted"}

// Features returns the measurements that both fits weigh.
func (r *Reading) Features() lexical.Features {
	return lexical.Features{1, odds(max(r.narrow.Entails, r.wide.Entails)), max(r.narrow.Contradicts, r.wide.Contradicts)}
}

// odds returns the log-odds of a probability, scaled to run from -1 to 1.
func odds(p float64) float64 {
	const limit = 6
	return max(-limit, min(limit, math.Log(p/(1-p)))) / limit
}
