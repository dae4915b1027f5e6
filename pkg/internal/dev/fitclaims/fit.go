package main

import (
	"math/rand/v2"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
)

type example struct {
	features lexical.Features
	// objected says that a rule has decided it, so the weights have no say.
	objected  bool
	supported bool
}

type fitter struct{ caution, penalty float64 }

// fit is logistic regression, by gradient descent with momentum.
func (f fitter) fit(sets [][]example) lexical.Features {
	const rounds, rate, momentum = 1500, 0.5, 0.97
	size := featureCount(sets)
	weights, velocity := make(lexical.Features, size), make(lexical.Features, size)
	for range rounds {
		gradient := make(lexical.Features, size)
		for _, set := range sets {
			f.addGradient(gradient, weights, set)
		}
		for i := range weights {
			velocity[i] = momentum*velocity[i] - rate*(gradient[i]/float64(len(sets))/(1+f.caution)+f.penalty*weights[i]*float64(min(i, 1)))
			weights[i] += velocity[i]
		}
	}
	return weights
}

func (f fitter) addGradient(gradient, weights lexical.Features, set []example) {
	supported := countSupported(set)
	for _, e := range set {
		if e.objected {
			continue
		}
		miss := f.caution * e.features.Score(weights) / (float64(len(set)) - supported)
		if e.supported {
			miss = (e.features.Score(weights) - 1) / supported
		}
		for i, feature := range e.features {
			gradient[i] += miss * feature
		}
	}
}

func featureCount(sets [][]example) (features int) {
	for _, set := range sets {
		for _, e := range set {
			features = max(features, len(e.features))
		}
	}
	return features
}

func countSupported(set []example) (n float64) {
	for _, e := range set {
		if e.supported {
			n++
		}
	}
	return n
}

// rates are the shares of supported and of unsupported claims that are called grounded.
type rates struct{ truePositive, falsePositive float64 }

func (f fitter) crossValidate(sets [][]example) []rates {
	const folds, repeats = 5, 2
	random := rand.New(rand.NewPCG(1, 1))
	results := make([]rates, len(sets))
	for range repeats {
		for _, set := range sets {
			random.Shuffle(len(set), func(i, j int) { set[i], set[j] = set[j], set[i] })
		}
		for fold := range folds {
			training, testing := split(sets, fold, folds)
			weights := f.fit(training)
			for i, set := range sets {
				supported := countSupported(set)
				for _, e := range testing[i] {
					switch {
					case e.objected || e.features.Score(weights) < 0.5:
					case e.supported:
						results[i].truePositive += 1 / supported / repeats
					default:
						results[i].falsePositive += 1 / (float64(len(set)) - supported) / repeats
					}
				}
			}
		}
	}
	return results
}

func split(sets [][]example, fold, folds int) (training, testing [][]example) {
	training, testing = make([][]example, len(sets)), make([][]example, len(sets))
	for i, set := range sets {
		for k, e := range set {
			if k%folds == fold {
				testing[i] = append(testing[i], e)
			} else {
				training[i] = append(training[i], e)
			}
		}
	}
	return training, testing
}
