package main

import (
	"math/rand/v2"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
)

// threshold is the score at which a fit calls an example supported.
const threshold = 0.5

type example struct {
	features lexical.Features
	// settled says that a rule has decided it, so the weights have no say.
	settled   bool
	supported bool
}

type exampleSet struct {
	weight   float64
	examples []example
}

type fitter struct {
	// caution is how much worse it is to pass an unsupported claim than to doubt a supported one.
	caution float64
	// penalty is the strength of the L2 penalty.
	penalty float64
}

// fit is logistic regression, by gradient descent with momentum.
func (f fitter) fit(sets []exampleSet) lexical.Features {
	const rounds, rate, momentum = 1500, 0.5, 0.97
	size, total := 0, 0.0
	for _, set := range sets {
		total += set.weight
		for _, e := range set.examples {
			size = max(size, len(e.features))
		}
	}
	weights, velocity := make(lexical.Features, size), make(lexical.Features, size)
	for range rounds {
		gradient := make(lexical.Features, size)
		for _, set := range sets {
			f.addGradient(gradient, weights, set)
		}
		for i := range weights {
			velocity[i] = momentum*velocity[i] - rate*(gradient[i]/total/(1+f.caution)+f.penalty*weights[i]*float64(min(i, 1)))
			weights[i] += velocity[i]
		}
	}
	return weights
}

func (f fitter) addGradient(gradient, weights lexical.Features, set exampleSet) {
	supported := countSupported(set.examples)
	for _, e := range set.examples {
		if e.settled {
			continue
		}
		score := e.features.Score(weights)
		miss := f.caution * score / (float64(len(set.examples)) - supported)
		if e.supported {
			miss = (score - 1) / supported
		}
		for i, feature := range e.features {
			gradient[i] += set.weight * miss * feature
		}
	}
}

func countSupported(examples []example) (n float64) {
	for _, e := range examples {
		if e.supported {
			n++
		}
	}
	return n
}

// crossValidate returns each example's score by a fit that did not see it, or 0 if
// it is settled.
func (f fitter) crossValidate(sets []exampleSet) [][]float64 {
	const folds = 10
	random := rand.New(rand.NewPCG(1, 1))
	scores, places := make([][]float64, len(sets)), make([][]int, len(sets))
	for i, set := range sets {
		scores[i], places[i] = make([]float64, len(set.examples)), random.Perm(len(set.examples))
	}
	for fold := range folds {
		training := make([]exampleSet, len(sets))
		for i, set := range sets {
			training[i].weight = set.weight
			for k, e := range set.examples {
				if places[i][k]%folds != fold {
					training[i].examples = append(training[i].examples, e)
				}
			}
		}
		weights := f.fit(training)
		for i, set := range sets {
			for k, e := range set.examples {
				if places[i][k]%folds == fold && !e.settled {
					scores[i][k] = e.features.Score(weights)
				}
			}
		}
	}
	return scores
}
