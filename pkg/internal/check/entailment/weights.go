package entailment

import "github.com/citekit/citekit/pkg/internal/check/lexical"

var groundedWeights = lexical.Features{0, 4, -1}

var failingWeights = lexical.Features{-4, 0, 5}
