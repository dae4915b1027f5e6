// Package claimmodel gives a library of sources the local model that judges claims.
package claimmodel

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/check/entailment"
	"github.com/citekit/citekit/pkg/internal/model/local"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

// Open returns the entailment model that the settings name, or nil for none. If it
// cannot be had now, the model is nil too, and missing says why.
func Open(ctx context.Context, s *settings.Values) (model entailment.Model, missing, err error) {
	if s.EntailmentModel == "" {
		return nil, nil, nil
	}
	opened, err := local.OpenClassifier(ctx, s.EntailmentModel, s)
	switch {
	case err == nil:
		return classifier{opened}, nil, nil
	case local.IsUnavailable(err), ctx.Err() != nil:
		return nil, err, nil
	}
	return nil, nil, err
}

type classifier struct{ *local.Classifier }

// Classify implements [entailment.Model].
func (c classifier) Classify(ctx context.Context, pairs []entailment.Pair) ([]entailment.Chances, error) {
	asked := make([]local.Pair, len(pairs))
	for i, pair := range pairs {
		asked[i] = local.Pair(pair)
	}
	answers, err := c.Classifier.Classify(ctx, asked)
	chances := make([]entailment.Chances, len(answers))
	for i, answer := range answers {
		chances[i] = entailment.Chances(answer)
	}
	return chances, err
}
