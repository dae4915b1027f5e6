package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/stream"
)

const hitsPerQuery = 8

// writeHits writes the file "hits", in which each query is followed by its hits.
func (l *lab) writeHits() (queries int, err error) {
	sentences, err := l.sentences()
	if err != nil {
		return 0, err
	}
	queries = l.scaled(1_000_000 / hitsPerQuery)
	return queries, l.writeRecords("hits", func(yield func(stream.Record) bool) {
		for i := range queries {
			snippet := sentences[i%len(sentences)]
			words := strings.Fields(snippet)
			trail := stream.Trail{Q: fmt.Sprint(strings.Join(words[:6], " "), " ", i), Providers: []string{"searxng"}}
			if !yield(stream.Query{Q: trail.Q}) {
				return
			}
			for rank := range hitsPerQuery {
				title := strings.Join(words[rank%4:rank%4+6], " ")
				if !yield(stream.Hit{URL: madeURL(i*hitsPerQuery + rank), Title: title, Snippet: snippet, Rank: rank + 1, Trail: trail}) {
					return
				}
			}
		}
	})
}

// selected verifies that every hit has its result, and that the queries kept
// nearly three each. A few of the made hits are skipped whatever their rank.
func (l *lab) selected(queries int) func() error {
	return all(l.holds(queries*hitsPerQuery, stream.TypeTarget, stream.TypeSkip),
		l.succeeds(fmt.Sprintf(`kept=$(grep -c '"type":"target"' out); ((%d <= kept && kept <= %d))`, queries*29/10, queries*3)))
}

func selection(l *lab) error {
	queries, err := l.writeHits()
	if err != nil {
		return err
	}
	n := queries * hitsPerQuery
	times, err := l.medians(l.rounds,
		trial{before: "rm -f out", script: "cite-select <hits >out", verify: l.selected(queries)},
		trial{before: "rm -f out", script: "jq -c . <hits >out", verify: l.says(n+queries, "\n")})
	if err == nil {
		printRatio(fmt.Sprintf("`cite-select`, %s hits", count(n)), times[0], times[1], "for `jq -c .`", 0.3)
	}
	return err
}

// claimsOn makes three claims for each page that has three plain sentences:
// one as it stands, one with a word left out, and one with an invented number.
func claimsOn(pages []stream.Page) (claims, sources []stream.Record) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, page := range pages {
		sentences := sentencesOf(page.Text)
		if len(sentences) < 3 {
			continue
		}
		sources = append(sources, page)
		order := random.Perm(len(sentences))
		for _, c := range [][2]string{
			{"true", sentences[order[0]]},
			{"shortened", strings.Join(slices.Delete(strings.Fields(sentences[order[1]]), 3, 4), " ")},
			{"false", strings.TrimSuffix(sentences[order[2]], ".") + " in 73,519 cases."},
		} {
			claims = append(claims, stream.Claim{ID: fmt.Sprint(c[0], "-", len(claims)), Text: c[1], URLs: []string{page.URL}})
		}
	}
	return claims, sources
}

// judged verifies that nine in ten of the true claims are grounded, and none of the false.
func (l *lab) judged() error {
	supports, err := recordsIn[stream.Support](l, "out")
	grounded := map[string]int{}
	for _, s := range supports {
		if kind, _, _ := strings.Cut(s.ID, "-"); s.Outcome == "grounded" {
			grounded[kind]++
		}
	}
	if each := len(supports) / 3; err == nil && (grounded["true"]*10 < each*9 || grounded["false"] > 0) {
		return fmt.Errorf("of %d claims of each kind, these are grounded: %v", each, grounded)
	}
	return err
}

func claims(l *lab) error {
	pages, err := l.pages()
	if err != nil {
		return err
	}
	claims, sources := claimsOn(pages)
	if err := l.writeRecords("claims", slices.Values(slices.Concat(claims, sources))); err != nil {
		return err
	}
	times, err := l.medians(l.rounds, trial{
		script: "GOMAXPROCS=1 cite-check --claims --fail-on none <claims >out",
		verify: all(l.holds(len(claims), stream.TypeSupport), l.judged),
	})
	if err == nil {
		const bar = 1000
		rate := int(float64(len(claims)) / times[0].Seconds())
		work := fmt.Sprintf("`cite-check --claims` by words alone, %s claims on %s whole pages", count(len(claims)), count(len(sources)))
		printRow(work, show(times[0])+" on one core", count(rate)+" a second", count(bar)+" a second", rate >= bar)
	}
	return err
}

// startup gives each stage the least work that it accepts, with no shell round it.
func startup(l *lab) error {
	if err := l.run("cite init"); err != nil {
		return err
	}
	stages := [][]string{
		{"plan", "--url", "example.com"}, {"search"}, {"select"}, {"fetch"}, {"record"}, {"check", "--claims", "--allow-empty"}, {"render"},
	}
	times := make([][]time.Duration, len(stages))
	for range 10 * l.rounds {
		for i, stage := range stages {
			took, err := wallTime(l.command(l.bin+"/cite-"+stage[0], stage[1:]...))
			if err != nil {
				return err
			}
			times[i] = append(times[i], took)
		}
	}
	var each []string
	var slowest time.Duration
	for i, stage := range stages {
		each, slowest = append(each, stage[0]+" "+show(median(times[i]))), max(slowest, median(times[i]))
	}
	printTime("Start-up of the slowest stage", strings.Join(each, ", "), slowest, 15*time.Millisecond)
	return nil
}
