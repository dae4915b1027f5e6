package search

import (
	"context"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/source/scholar"
	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// copiesPerWork is two, since an index often lists a copy that refuses programs.
const copiesPerWork = 2

// A referenceList holds the references until the input ends, since the claims that cite them come later.
type referenceList struct {
	references []stream.Reference
	lines      []stream.Line
	claims     []stream.Claim
}

func (l *referenceList) add(line stream.Line) error {
	var reference stream.Reference
	if err := line.Decode(&reference); err != nil {
		return err
	}
	l.references, l.lines = append(l.references, reference), append(l.lines, line)
	return nil
}

// addClaim notes what a claim cites. One that is damaged is left for cite-check to report.
func (l *referenceList) addClaim(line stream.Line) {
	var claim stream.Claim
	if line.Type == stream.TypeClaim && line.Decode(&claim) == nil {
		l.claims = append(l.claims, claim)
	}
}

// write looks the references up, and writes them and then the targets for their open copies.
func (l *referenceList) write(ctx context.Context, call *command.Call) error {
	if s := call.Settings; !s.NoLookup && !s.Offline && s.MayCollect("look up references") == nil {
		l.addLinkedWorks()
		if err := l.lookUp(ctx, call); err != nil {
			return err
		}
	}
	for i, reference := range l.references {
		if err := call.Out.Replace(l.lines[i], reference); err != nil {
			return err
		}
	}
	for _, target := range l.openCopies() {
		if err := call.Out.Write(target); err != nil {
			return err
		}
	}
	return nil
}

// addLinkedWorks adds a reference with no key for each DOI that is in a cited URL and
// in no entry, so that its retraction is seen too.
func (l *referenceList) addLinkedWorks() {
	known := map[string]bool{"": true}
	for _, reference := range l.references {
		known[strings.ToLower(reference.Cited.DOI)] = true
	}
	for _, claim := range l.claims {
		for _, url := range claim.URLs {
			if doi := citedwork.DOI(url); !known[doi] {
				known[doi] = true
				l.references, l.lines = append(l.references, stream.Reference{Cited: stream.Work{DOI: doi}}), append(l.lines, stream.Line{})
			}
		}
	}
}

// lookUp fills in the references that have no outcome yet.
func (l *referenceList) lookUp(ctx context.Context, call *command.Call) error {
	var asked []stream.Reference
	var places []int
	for i, reference := range l.references {
		if reference.Outcome == "" {
			asked, places = append(asked, reference), append(places, i)
		}
	}
	if len(asked) == 0 {
		return nil
	}
	indexes, err := scholar.NewIndexes(call.Settings)
	if err != nil {
		return err
	}
	bar := terminal.StartProgress("looking up references")
	defer bar.Stop()
	bar.Total.Store(int64(len(asked)))
	for i, found := range indexes.LookUp(ctx, asked, func() { bar.Done.Add(1) }) {
		l.references[places[i]] = found
	}
	return nil
}

// openCopies returns the best copies of each verified work that a claim cites, and
// whose entry does not lead to its text.
func (l *referenceList) openCopies() (targets []stream.Target) {
	cited, wanted := map[string]bool{}, map[string]bool{}
	for _, claim := range l.claims {
		for _, key := range claim.References {
			cited[key] = true
		}
		for _, url := range claim.URLs {
			wanted[urls.Key(url)] = true
		}
	}
	for _, reference := range l.references {
		if reference.Outcome != stream.Verified || !cited[reference.Key] || leadsToText(reference.Cited.URL) {
			continue
		}
		for _, open := range reference.Copies[:min(len(reference.Copies), copiesPerWork)] {
			if key := urls.Key(open.URL); !wanted[key] && urls.IsWeb(open.URL) {
				wanted[key] = true
				targets = append(targets, stream.Target{URL: open.URL, Trail: stream.Trail{Why: "an open copy of reference " + reference.Key}})
			}
		}
	}
	return targets
}

// catalogueHosts describe papers, and do not hold them.
var catalogueHosts = strings.Fields("doi.org dx.doi.org pubmed.ncbi.nlm.nih.gov openalex.org semanticscholar.org dblp.org ieeexplore.ieee.org")

// leadsToText reports whether a cited URL is likely to be the work itself, and not its DOI or landing page.
func leadsToText(url string) bool {
	path := strings.ToLower(urls.Path(url))
	switch {
	case url == "", slices.Contains(catalogueHosts, strings.TrimPrefix(urls.Host(url), "www.")):
		return false
	case strings.HasSuffix(path, ".pdf"):
		return true
	}
	return citedwork.DOI(url) == "" && !strings.Contains(path, "/abs/") && !strings.Contains(path, "abstract") && path != "/forum"
}
