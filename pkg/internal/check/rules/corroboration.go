package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/parallel"
	"github.com/citekit/citekit/pkg/internal/text/minhash"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

const corroborateRemedy = "cite an independent source too; or add [single-witness: why one is enough, in 30 characters or more] to the Evidence cell"

var corroboration = &Check{
	Name:          "corroboration",
	Doc:           "Each CLOSED unknown cites two independent sources, or has a single-witness marker in its Evidence cell that says why one is enough.",
	PassRule:      "support",
	FailsIfStrict: true,
	examined: func(s *checkInput) (int, string) {
		return len(s.unknowns), fmt.Sprintf("%s, none closed on evidence that needs a second source", plain.Count(len(s.unknowns), "unknown"))
	},
	Rules: []*Rule{
		{
			Name:     "single-source",
			Severity: stream.Warn,
			Doc:      "A CLOSED unknown cites only one evidence row.",
			Remedy:   corroborateRemedy,
			run:      reportSourcing(func(s sourcing) bool { return s.kind == singleSource && !s.remark.Present }),
		},
		{
			Name:     "one-voice",
			Severity: stream.Warn,
			Doc:      "All the sources of a CLOSED unknown are from one site, not counting copies of them elsewhere. On a code host each account counts as a site, and for local files each top folder does.",
			Remedy:   corroborateRemedy,
			run:      reportSourcing(func(s sourcing) bool { return s.kind == singleSite && !s.remark.Present }),
		},
		{
			Name:     "mirror",
			Severity: stream.Warn,
			Doc:      "The sources of a CLOSED unknown are on several sites, but are copies of one document.",
			Remedy:   corroborateRemedy,
			run:      reportSourcing(func(s sourcing) bool { return s.kind == mirror && !s.remark.Present }),
		},
		{
			Name:     "single-witness-unreasoned",
			Severity: stream.Warn,
			Doc:      "A CLOSED unknown has no independent second source, and the reason in its single-witness marker is under 30 characters.",
			Remedy:   "say in the marker why this source alone can settle it",
			run:      reportSourcing(func(s sourcing) bool { return s.kind != independent && s.remark.Present && !s.remark.IsReasoned() }),
		},
		{
			Name:     "single-witness-stale",
			Severity: stream.Warn,
			Doc:      "A CLOSED unknown has independent sources, so it no longer needs its single-witness marker.",
			Remedy:   "remove the marker",
			run:      reportSourcing(func(s sourcing) bool { return s.kind == independent && s.remark.Present }),
		},
		{
			Name:     "single-witness",
			Severity: stream.Pass,
			Doc:      "A CLOSED unknown has no independent second source, and its single-witness marker says why one is enough.",
			run:      reportSourcing(func(s sourcing) bool { return s.kind != independent && s.remark.IsReasoned() }),
		},
		{
			Name:     "independent",
			Severity: stream.Pass,
			Doc:      "A CLOSED unknown cites different documents from different sites.",
			run:      reportSourcing(func(s sourcing) bool { return s.kind == independent && !s.remark.Present }),
		},
	},
}

type sourcingKind int

const (
	singleSource sourcingKind = iota
	singleSite
	mirror
	independent
)

// sourcing is how independent the sources of a closed unknown are.
type sourcing struct {
	*unknown
	kind    sourcingKind
	summary string
	remark  table.Remark
}

func reportSourcing(applies func(sourcing) bool) func(*pass) {
	return func(p *pass) {
		for _, s := range p.sourcings() {
			switch {
			case !applies(s):
			case s.remark.Present:
				p.rowf(s.Row, "rests on %s, and is marked as a single witness: %q", s.summary, s.remark.Text)
			default:
				p.rowf(s.Row, "rests on %s", s.summary)
			}
		}
	}
}

func (s *checkInput) classifyClosedUnknowns() []sourcing {
	closed := slices.DeleteFunc(slices.Clone(s.unknowns), func(u *unknown) bool { return u.status != table.Closed || len(u.cites) == 0 })
	sketches := s.sketchCitedBy(closed)
	supports := make([]sourcing, len(closed))
	parallel.Times(len(closed), func(i int) {
		kind, account := classifySources(closed[i].cites, sketches)
		supports[i] = sourcing{closed[i], kind, account, table.FindRemark(closed[i].Get(table.Citations), table.SingleWitness)}
	})
	return supports
}

// sketchCitedBy returns a MinHash sketch of each capture that the unknowns cite.
// It skips an unknown whose sources are on one site, since sketching is slow.
func (s *checkInput) sketchCitedBy(unknowns []*unknown) map[*captureFile]*minhash.Sketch {
	var files []*captureFile
	sketches := map[*captureFile]*minhash.Sketch{}
	for _, u := range unknowns {
		if len(sitesOf(u.cites)) == 1 {
			continue
		}
		for _, e := range u.cites {
			if _, listed := sketches[e.capture]; !listed && e.hasCapture() {
				files, sketches[e.capture] = append(files, e.capture), nil
			}
		}
	}
	sketchOf := minhash.Of
	if !s.includesFormat(secondFormat) {
		sketchOf = minhash.OfLongLatin
	}
	made := make([]*minhash.Sketch, len(files))
	parallel.Times(len(files), func(i int) {
		captured, _ := s.ReadCapture(files[i].path) // it was read a moment ago
		made[i] = sketchOf(captured.Body)
	})
	for i, file := range files {
		sketches[file] = made[i]
	}
	return sketches
}

// classifySources returns how independent the rows are, and a phrase that says so.
func classifySources(rows []*evidence, sketches map[*captureFile]*minhash.Sketch) (sourcingKind, string) {
	if len(rows) == 1 {
		return singleSource, rows[0].ID() + " alone"
	}
	if sites := sitesOf(rows); len(sites) == 1 {
		return singleSite, fmt.Sprintf("%d rows, all from %s", len(rows), cmp.Or(strings.TrimSuffix(sites[0], "file:"), "loose local files"))
	}
	firsts := minhash.Distinct(mapSlice(rows, func(e *evidence) *minhash.Sketch { return sketches[e.capture] }))
	documents := mapSlice(firsts, func(i int) *evidence { return rows[i] })
	switch sites := sitesOf(documents); {
	case len(documents) == 1:
		return mirror, fmt.Sprintf("%d copies of one document", len(rows))
	case len(sites) == 1:
		return singleSite, fmt.Sprintf("%d documents from %s, and copies of them", len(documents), sites[0])
	default:
		return independent, fmt.Sprintf("%d documents from %d sites", len(documents), len(sites))
	}
}

func sitesOf(rows []*evidence) []string {
	sites := mapSlice(rows, func(e *evidence) string { return urls.Site(e.Get(table.URL)) })
	slices.Sort(sites)
	return slices.Compact(sites)
}
