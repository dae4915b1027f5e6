package source

import (
	"cmp"
	"slices"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// Answer is what one provider said to one query.
type Answer struct {
	Provider string
	Hits     []stream.Hit
	Err      error
}

// Interleave returns each answer's first hit, then each one's second, and so
// on, ranked from 1 and at most limit. Scores cannot be compared between
// providers, but ranks can. A page that several found stands at its best place
// and names them all.
func Interleave(answers []Answer, limit int) []stream.Hit {
	var merged []stream.Hit
	places := map[hitKey]int{}
	for _, c := range byRank(answers) {
		place, seen := places[c.hitKey]
		if !seen {
			place, places[c.hitKey] = len(merged), len(merged)
			merged = append(merged, c.hit)
		}
		hit := &merged[place]
		hit.Rank = place + 1
		hit.Title = cmp.Or(hit.Title, c.hit.Title)
		hit.Snippet = cmp.Or(hit.Snippet, c.hit.Snippet)
		hit.Published = cmp.Or(hit.Published, c.hit.Published)
		if !slices.Contains(hit.Providers, c.provider) {
			hit.Providers = append(hit.Providers, c.provider)
		}
	}
	return merged[:min(limit, len(merged))]
}

// hitKey is equal for hits that are the same result.
type hitKey struct {
	page string
	// passage numbers the passages that the corpus gives from one page.
	passage int
}

type rankedHit struct {
	hitKey
	hit      stream.Hit
	provider string
	rank     int
}

func byRank(answers []Answer) []rankedHit {
	var ranked []rankedHit
	for _, answer := range answers {
		passages := map[string]int{}
		for rank, hit := range answer.Hits {
			id := hitKey{page: urls.Key(hit.URL)}
			if hit.ID != "" {
				id.passage = passages[id.page]
				passages[id.page]++
			}
			ranked = append(ranked, rankedHit{id, hit, answer.Provider, rank})
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedHit) int { return a.rank - b.rank })
	return ranked
}
