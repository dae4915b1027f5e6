package scholar

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// addDetails gives each entry what was found, with the work's notices, open copies and abstract.
func (l *lookup) addDetails(ctx context.Context, entries []*entry) {
	var dois []string
	for _, e := range entries {
		if e.best != nil {
			dois = append(dois, listable(e.best.DOI))
		}
	}
	l.openAlexDOIs.plan(slices.DeleteFunc(dois, func(doi string) bool {
		_, isAsked := l.cache.asked.Load(cacheKey(l.openAlex, doi))
		return isAsked
	}))
	sideBySide(entries, func(e *entry) {
		if e.best != nil {
			e.versions = slices.Concat([]record{*e.best}, e.versions, l.otherRecords(ctx, e.best))
			e.Found, e.Index = new(e.best.Work), e.best.Index
			l.addTexts(e)
		}
		l.addNotices(ctx, e)
	})
}

func (l *lookup) otherRecords(ctx context.Context, r *record) []record {
	records := l.inOpenAlex(ctx, r.DOI)
	if len(records) > 0 && records[0].PMID != "" && r.Index != l.europePMC.name {
		return slices.Concat(l.resolvePMID(ctx, records[0].PMID).records, records)
	}
	return records
}

func (l *lookup) addTexts(e *entry) {
	for _, r := range e.versions {
		e.Abstract = cmp.Or(e.Abstract, r.Abstract)
		for _, c := range r.Copies {
			if c.Index == l.europePMC.name {
				c.URL = l.europePMC.base + c.URL
			}
			if !slices.ContainsFunc(e.Copies, func(other stream.Copy) bool { return other.URL == c.URL }) {
				e.Copies = append(e.Copies, c)
			}
		}
	}
	// Europe PMC and arXiv serve programs, and publishers often do not.
	order := []string{l.europePMC.name, l.arXiv.name, l.openAlex.name}
	slices.SortStableFunc(e.Copies, func(a, b stream.Copy) int { return slices.Index(order, a.Index) - slices.Index(order, b.Index) })
}

func (l *lookup) addNotices(ctx context.Context, e *entry) {
	doi := e.ids.doi
	if e.best != nil {
		doi = cmp.Or(e.best.DOI, doi)
	}
	// A search can also find a retracted duplicate, which says nothing of the cited work.
	records := slices.DeleteFunc(slices.Clone(e.versions), func(r record) bool { return r.DOI != "" && r.DOI != doi })
	var err error
	if doi != "" && !l.isOff && !strings.HasPrefix(doi, arXivPrefix) && (e.best == nil || e.best.Index != l.crossref.name) {
		var registered []record
		registered, err = l.get(ctx, l.crossref, crossrefRequest(doi))
		records = slices.Concat(registered, records)
	}
	link := e.Cited.URL
	if !urls.IsWeb(link) && doi != "" {
		link = (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + doi}).String()
	}
	if e.Faults = notices(records, link); len(e.Faults) == 0 && err != nil {
		e.Faults = []stream.Fault{{URL: link, Reason: ReasonRetractionUnknown, Message: "cannot tell whether it was retracted: " + err.Error()}}
	}
}

// notices returns the first notice of each kind.
func notices(records []record, link string) (faults []stream.Fault) {
	for _, r := range records {
		for _, notice := range r.Notices {
			if !slices.ContainsFunc(faults, func(f stream.Fault) bool { return f.Reason == notice.Reason }) {
				notice.URL = link
				faults = append(faults, notice)
			}
		}
	}
	return faults
}
