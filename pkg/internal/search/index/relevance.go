package index

import (
	"math"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

// The logarithms of what a title that is all in the query, and an opening with a rating of 1, multiply a score by.
const titleEffect, openingEffect = 0.35, 3.5

// documentRelevance returns the factor that favours a document about the query over
// one that only mentions it: many matches, and matches in its title and opening.
func (s *scorer) documentRelevance(doc document) float64 {
	const leastPage = 0.05 // for one that has the terms in its headings alone
	named := min(1, float64(s.titled)/float64(max(doc.titleTerms, 1)))
	return math.Pow(max(s.page, leastPage), pageEffect) * math.Exp(titleEffect*named*named+openingEffect*s.openingScore(doc))
}

// openingScore rates the best of a document's first passages, past any contents. A
// short one that matches is a summary, and a long one may be anything.
func (s *scorer) openingScore(doc document) (best float64) {
	const openingWords, minQuality, padding = 60, 0.35, 8
	for i, words := 0, 0.0; i < len(s.tallies) && words < openingWords; i++ {
		if s.qualityOf(doc.first+i) > minQuality {
			length, covered := float64(s.lengthOf(doc.first+i)), s.tallies[i].covered
			best, words = max(best, covered*covered/math.Sqrt(length+padding)), words+length
		}
	}
	return best
}

// titleTerms counts the terms of a title, less a section's number or letter.
func titleTerms(title string) int {
	return len(slices.DeleteFunc(terms.Distinctive(title).Stems, func(stem string) bool {
		return len(stem) == 1 || strings.Trim(stem, "0123456789") == ""
	}))
}
