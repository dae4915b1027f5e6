package lexical

import (
	"math"
	"math/bits"
	"slices"
	"strings"
)

// Features are measurements, or the weights that go with them.
type Features []float64

// Score is the logistic function of the weighted sum.
func (f Features) Score(weights Features) float64 {
	sum := 0.0
	for i, weight := range weights {
		sum += f[i] * weight
	}
	return 1 / (1 + math.Exp(-sum))
}

// ClaimFeatureNames names the [Features] by which a claim is scored.
var ClaimFeatureNames = []string{
	"constant",
	"coverage by the best sentence and its heading",
	"coverage by the best three sentences",
	"share found only in another form",
	"share of the claim's letters in words that the source lacks",
	"the first item, often the subject, is found",
	"the last item, often the point, is found",
	"share of the words that the best sentence has in order",
	"share of neighbouring items that stand together",
	"length of the source",
	"a superlative is missing",
}

func (m *match) features() Features {
	three := m.inBest(2)
	return Features{
		1,
		m.coverage(m.inContext()),
		m.coverage(three),
		m.coverage(m.kindred),
		m.missingLetters(),
		oneIf(m.anywhere.has(0)),
		oneIf(three.has(len(m.items) - 1)),
		m.inOrder(),
		m.togetherness(),
		m.source.length(),
		oneIf(m.lacksSuperlative()),
	}
}

// length runs from 0 for a paragraph to 1 for a long page, in which words meet by chance.
func (s *Source) length() float64 { return min(1, max(0, math.Log(float64(len(s.tokens))/60)/3)) }

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func count(items itemSet) float64 { return float64(bits.OnesCount64(uint64(items))) }

// share is the coverage of one kind of item. A claim with none lacks none.
func (m *match) share(found, kind itemSet) float64 {
	if kind == 0 {
		return 1
	}
	return m.coverage(found&kind) / m.coverage(kind)
}

// missingLetters weighs by length, since a long word is seldom a common one.
func (m *match) missingLetters() float64 {
	missing, all := 0, 0
	for i, it := range m.items {
		if all += len(it.lower); !m.anywhere.has(i) && !it.light {
			missing += len(it.lower)
		}
	}
	return float64(missing) / float64(all)
}

// inOrder is the longest common subsequence, as a share of the claim.
func (m *match) inOrder() float64 {
	given := m.source.tokensOf(m.best)
	lengths := make([]int, len(given)+1)
	for _, claimed := range m.tokens {
		diagonal := 0
		for k, t := range given {
			if t.stem == claimed.stem {
				diagonal++
			}
			diagonal, lengths[k+1] = lengths[k+1], max(diagonal, lengths[k], lengths[k+1])
		}
	}
	return float64(lengths[len(given)]) / float64(len(m.tokens))
}

// togetherness is the share of neighbouring items that some sentence has both of.
func (m *match) togetherness() float64 {
	var pairs itemSet
	for _, held := range m.holds {
		pairs |= held & (held >> 1)
	}
	return count(pairs) / float64(max(1, len(m.items)-1))
}

func (m *match) lacksSuperlative() bool {
	for i, it := range m.items {
		if !m.anywhere.has(i) && (strings.HasSuffix(it.lower, "est") || it.lower == "first" || it.lower == "only") {
			return true
		}
	}
	isMost := func(t token) bool { return t.lower == "most" }
	return slices.ContainsFunc(m.tokens, isMost) && !slices.ContainsFunc(m.source.tokens, isMost)
}
