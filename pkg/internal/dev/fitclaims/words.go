package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
)

// fitWords writes the weights of package lexical.
func fitWords(sets []dataSet) {
	forClaims := fitter{caution: 1.15, penalty: 0.0005}
	var claims []exampleSet
	var sentences []example
	for _, set := range sets {
		claims, sentences = append(claims, exampleSet{set.weight, claimExamples(set.cases)}), append(sentences, sentenceExamples(set.cases)...)
	}
	for i, scores := range forClaims.crossValidate(claims) {
		logRates(sets[i].name, "grounded", claims[i].examples, func(k int) bool { return scores[k] >= threshold })
	}
	// This caution undoes the balancing, so that a sentence's score is a chance.
	forSentences := fitter{caution: float64(len(sentences))/countSupported(sentences) - 1}
	fmt.Print(generated + "package lexical\n")
	printWeights("claimWeights", "Features", forClaims.fit(claims), lexical.ClaimFeatureNames)
	printWeights("sentenceWeights", "Features", forSentences.fit([]exampleSet{{1, sentences}}), lexical.SentenceFeatureNames)
}

func claimExamples(cases []labelledCase) []example {
	lexicon := lexical.NewLexicon()
	var examples []example
	for _, c := range cases {
		j := lexicon.Judge(c.Claim, nil, lexicon.Prepare(c.Source, ""))
		examples = append(examples, example{features: j.Features, settled: j.Objected || j.Features == nil, supported: c.isSupported()})
	}
	return examples
}

func sentenceExamples(cases []labelledCase) []example {
	lexicon := lexical.NewLexicon()
	var examples []example
	for _, c := range cases {
		if len(c.Passages) == 0 {
			continue
		}
		for _, candidate := range lexicon.Candidates(c.Claim, lexicon.Prepare(c.Source, "")) {
			marked := slices.ContainsFunc(c.Passages, func(passage string) bool {
				return strings.Contains(candidate.Text, passage) || strings.Contains(passage, candidate.Text) && 2*len(candidate.Text) >= len(passage)
			})
			examples = append(examples, example{features: candidate.Features, supported: marked})
		}
	}
	return examples
}
