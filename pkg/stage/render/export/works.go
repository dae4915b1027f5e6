package export

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/publish/bibliography"
	"github.com/citekit/citekit/pkg/internal/text/bibentry"
	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// lookUpWorks asks the scholarly indexes about each public page whose URL holds an
// identifier. Only the identifier is sent.
func (e *exporter) lookUpWorks(ctx context.Context) (bibliography.Works, error) {
	works, asked := bibliography.Works{}, map[string]bool{}
	if s := e.call.Settings; s.Offline || s.NoLookup || e.call.Flags.Bool("offline") {
		return works, nil
	}
	var references []stream.Record
	for _, row := range e.Facts.Evidence {
		page := urls.Key(urls.Redact(row.URL))
		if cited, isWork := workAt(row.URL); isWork && !row.Private && !row.Withheld && !asked[page] {
			references, asked[page] = append(references, stream.Reference{Key: page, Cited: cited}), true
		}
	}
	if len(references) == 0 {
		return works, nil
	}
	// cite-search asks, so that the renderer holds no network client.
	lines, err := pipeline.Filter(ctx, e.call, "cite-search", references)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		var r stream.Reference
		if err := line.Decode(&r); err != nil {
			return nil, err
		}
		if r.Outcome == stream.Verified && r.Found != nil {
			works[r.Key] = *r.Found
		}
	}
	if missing := len(references) - len(works); missing > 0 {
		e.call.Warnf("the scholarly indexes gave nothing for %s, listed as captured", plain.Count(missing, "paper"))
	}
	return works, ctx.Err()
}

// workAt returns the identifier that a web address holds.
func workAt(url string) (work stream.Work, isWork bool) {
	if !urls.IsWeb(url) {
		return work, false
	}
	work = stream.Work{DOI: citedwork.DOI(url)}
	switch urls.Site(url) {
	case "arxiv.org", "nih.gov", "europepmc.org":
		ids := bibentry.ParseText(url)
		work.ArXiv, work.PMID, work.PMCID = ids.ArXiv, ids.PMID, ids.PMCID
	}
	return work, work.DOI+work.ArXiv+work.PMID+work.PMCID != ""
}
