package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/citekit/citekit/pkg/internal/check/entailment"
	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/internal/model/claimmodel"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// readCase is what is known of a case before the weights have their say.
type readCase struct {
	words lexical.Judgement
	// rejected and contradicted are the model's. They are false where words settled the case.
	rejected, contradicted bool
}

// fitMeaning writes the weights of package entailment.
func fitMeaning(ctx context.Context, name string, sets []dataSet) error {
	var s settings.Values
	s.EntailmentModel, s.Offline = name, true
	model, missing, err := claimmodel.Open(ctx, &s)
	if model == nil {
		return cmp.Or(err, missing, errors.New("no model is named"))
	}
	examples, read := make([]exampleSet, len(sets)), make([][]readCase, len(sets))
	for i, set := range sets {
		examples[i].weight = set.weight
		if examples[i].examples, read[i], err = readAll(ctx, model, set.cases); err != nil {
			return err
		}
	}
	f := fitter{caution: 0.88, penalty: 0.00025}
	for i, scores := range f.crossValidate(examples) {
		grounded := func(k int) bool { return read[i][k].words.Stated || scores[k] >= threshold && !read[i][k].rejected }
		logRates(sets[i].name, "grounded", examples[i].examples, grounded)
		logRates(sets[i].name, "ungrounded", examples[i].examples, func(k int) bool {
			return read[i][k].words.Outcome == stream.Ungrounded || !grounded(k) && read[i][k].contradicted
		})
	}
	fmt.Print(generated + "package entailment\n\nimport \"github.com/citekit/citekit/pkg/internal/check/lexical\"\n")
	printWeights("weights", "lexical.Features", f.fit(examples), entailment.FeatureNames)
	return nil
}

func readAll(ctx context.Context, model entailment.Model, cases []labelledCase) (examples []example, read []readCase, err error) {
	lexicon := lexical.NewLexicon()
	for _, c := range cases {
		source := lexicon.Prepare(c.Source, "")
		known := readCase{words: lexicon.Judge(c.Claim, nil, source)}
		e := example{settled: entailment.IsSettled(known.words), supported: c.isSupported()}
		if !e.settled {
			r, err := entailment.Read(ctx, model, entailment.Case{Claim: c.Claim, Lexicon: lexicon, Source: source, Words: known.words})
			if err != nil {
				return nil, nil, err
			}
			e.features, known.rejected, known.contradicted = r.Features(), r.IsRejected(), r.IsContradicted()
		}
		examples, read = append(examples, e), append(read, known)
	}
	return examples, read, nil
}
