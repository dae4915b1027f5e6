package source

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/testscripts/soak"
)

var anyAnswer = rapid.Custom(func(t *rapid.T) Answer {
	answer := Answer{Provider: rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "provider")}
	spellings := rapid.SampledFrom([]string{"https://example.com/%d", "http://www.example.com/%d/", "https://example.com/%d?utm_source=x#top"})
	for _, page := range rapid.SliceOfN(rapid.IntRange(0, 12), 0, 8).Draw(t, "pages") {
		answer.Hits = append(answer.Hits, stream.Hit{URL: fmt.Sprintf(spellings.Draw(t, "spelling"), page)})
	}
	return answer
})

// expectedRanking returns, for each page, who found it and its best turn in a round robin.
func expectedRanking(answers []Answer) (finders map[string][]string, turns map[string]int) {
	finders, turns = map[string][]string{}, map[string]int{}
	for i, answer := range answers {
		for rank, hit := range answer.Hits {
			page, turn := urls.Key(hit.URL), rank*len(answers)+i
			if best, seen := turns[page]; !seen || turn < best {
				turns[page] = turn
			}
			finders[page] = append(finders[page], answer.Provider)
		}
	}
	return finders, turns
}

func TestInterleave(t *testing.T) {
	soak.Check(t, func(t *rapid.T) {
		answers := rapid.SliceOfN(anyAnswer, 0, 4).Draw(t, "answers")
		limit := rapid.IntRange(1, 15).Draw(t, "limit")
		finders, turns := expectedRanking(answers)
		var order []int
		for _, turn := range turns {
			order = append(order, turn)
		}
		slices.Sort(order)

		hits := Interleave(answers, limit)
		if want := min(limit, len(turns)); len(hits) != want {
			t.Fatalf("%d hits, want %d", len(hits), want)
		}
		for i, hit := range hits {
			page := urls.Key(hit.URL)
			if hit.Rank != i+1 || turns[page] != order[i] {
				t.Fatalf("%s is out of place at %d, with rank %d", hit.URL, i+1, hit.Rank)
			}
			want := slices.Compact(slices.Sorted(slices.Values(finders[page])))
			if !slices.Equal(slices.Sorted(slices.Values(hit.Providers)), want) {
				t.Fatalf("%s names %v, want %v", hit.URL, hit.Providers, want)
			}
		}
	})
}
