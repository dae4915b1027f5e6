package scholar

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/references"
	"github.com/citekit/citekit/pkg/stream"
)

// resolved is what became of one identifier. With no records, fault or denial, it exists or may exist, and no index describes it.
type resolved struct {
	// label names the identifier in a message.
	label   string
	records []record
	err     error
	// isDenied says that the identifier does not exist, and isUnlisted that it does not unless the work is found without it.
	isDenied, isUnlisted bool
}

func (l *lookup) byIdentifier(ctx context.Context, e *entry) {
	var all []resolved
	for _, kind := range []struct {
		id      string
		resolve func(context.Context, string) resolved
	}{{e.ids.doi, l.resolveDOI}, {e.ids.arXiv, l.resolveArXiv}, {e.ids.pmid, l.resolvePMID}, {e.ids.pmcid, l.resolvePMCID}, {e.ids.isbn, l.resolveISBN}} {
		if kind.id != "" {
			all = append(all, kind.resolve(ctx, kind.id))
		}
	}
	if e.ids.isGuess {
		all[0].isDenied = false
	}
	if at := slices.IndexFunc(all, func(r resolved) bool { return r.isDenied }); at >= 0 {
		l.deny(ctx, e, all[at])
		return
	}
	var versions []record
	for _, r := range all {
		// Each identifier must name the cited work, and not only one of them.
		if len(r.records) > 0 && e.Cited.Title != "" && !slices.ContainsFunc(r.records, e.sharesTitleOrAuthors) {
			if e.compare(r.records); e.Outcome == stream.Mismatch {
				e.Message = r.label + " names another work: " + e.Message
				return
			}
		}
		versions = append(versions, r.records...)
	}
	switch {
	case len(versions) == 0:
		l.withoutRecord(ctx, e, all[0])
	case e.Cited.Title == "" && !references.CouldName(e.Text, &versions[0].Known):
		e.cannotTell(ReasonNotCovered, all[0].label+` names "`+versions[0].Title+`", which the entry does not mention`)
		e.versions = versions // their notices still hold for the identifier
	default:
		e.compare(versions)
	}
}

func (e *entry) sharesTitleOrAuthors(r record) bool {
	differences := references.Compare(&e.Reference, &r.Known)
	return len(differences) < 2 || differences[0].Field != references.Title || differences[1].Field != references.Authors
}

// deny concludes that an identifier does not exist, and gives the work that was meant if a search finds it.
func (l *lookup) deny(ctx context.Context, e *entry, r resolved) {
	l.bySearch(ctx, e)
	message := r.label + " does not exist"
	if e.best != nil && e.ids.doi != "" && e.best.DOI != "" && e.best.DOI != e.ids.doi {
		if e.Text != "" && strings.Contains(strings.ToLower(strings.Join(strings.Fields(e.Text), "")), e.best.DOI) {
			return // the end of a line broke the DOI
		}
		e.Differences = append(e.Differences, stream.Difference{Field: references.DOI, Cited: e.ids.doi, Found: e.best.DOI})
		message += "; the work's DOI is " + e.best.DOI
	}
	e.conclude(stream.NotFound, ReasonNoSuchID, message)
}

// withoutRecord searches for a work whose identifier no index describes.
func (l *lookup) withoutRecord(ctx context.Context, e *entry, r resolved) {
	if r.err != nil {
		e.indexDown(r.err)
		return
	}
	switch l.bySearch(ctx, e); {
	case e.best != nil && r.isUnlisted && e.ids.pmid != "" && e.best.PMID != "" && e.best.PMID != e.ids.pmid:
		e.conclude(stream.NotFound, ReasonNoSuchID, r.label+" does not exist; the work's PMID is "+e.best.PMID)
	case e.best != nil, e.ids.isGuess:
	case r.isUnlisted && e.Reason != ReasonIndexDown:
		e.conclude(stream.NotFound, ReasonNoSuchID, r.label+" does not exist")
	case e.Reason != ReasonIndexDown:
		e.cannotTell(ReasonNotCovered, "no index describes "+r.label)
	}
}

func (l *lookup) resolveDOI(ctx context.Context, doi string) (r resolved) {
	r.label = "the DOI " + doi
	if r.records, r.err = l.get(ctx, l.crossref, crossrefRequest(doi)); len(r.records) > 0 {
		return r
	}
	handle, handleErr := l.get(ctx, l.doi, handleRequest(doi))
	if r.isDenied = handleErr == nil && len(handle) == 0; r.isDenied {
		r.err = nil
		return r
	}
	records, err := l.get(ctx, l.dataCite, dataCiteRequest(doi))
	if len(records) == 0 {
		records = l.inOpenAlex(ctx, doi)
	}
	r.records, r.err = records, cmp.Or(r.err, handleErr, err)
	return r
}

// inOpenAlex adds to what other indexes say, so its faults decide nothing.
func (l *lookup) inOpenAlex(ctx context.Context, doi string) (records []record) {
	if listable(doi) != "" {
		records, _ = l.openAlexDOIs.get(ctx, doi)
	}
	return records
}

func (l *lookup) resolveArXiv(ctx context.Context, id string) (r resolved) {
	r.label = "arXiv:" + id
	r.records, r.err = l.arXivIDs.get(ctx, id)
	others := l.inOpenAlex(ctx, arXivDOI(id))
	if len(r.records)+len(others) == 0 {
		// DataCite has every paper of arXiv but the newest, so it can only confirm one.
		others, _ = l.get(ctx, l.dataCite, dataCiteRequest(arXivDOI(id)))
	}
	r.records = slices.Concat(r.records, others)
	r.isDenied = r.err == nil && len(r.records) == 0
	return r
}

func (l *lookup) resolvePMID(ctx context.Context, pmid string) (r resolved) {
	r.label = "PMID " + pmid
	if r.records, r.err = l.get(ctx, l.europePMC, europePMCQuery("EXT_ID:"+pmid+" AND SRC:MED")); len(r.records) == 0 {
		records, err := l.get(ctx, l.openAlex, openAlexByPMID(pmid))
		r.records, r.err, r.isUnlisted = records, cmp.Or(r.err, err), true
	}
	return r
}

func (l *lookup) resolvePMCID(ctx context.Context, pmcid string) resolved {
	records, err := l.get(ctx, l.europePMC, europePMCQuery("PMCID:"+pmcid))
	return resolved{label: pmcid, records: records, err: err, isUnlisted: true}
}

// resolveISBN denies only a number that cannot be an ISBN, since Open Library lacks many books.
func (l *lookup) resolveISBN(ctx context.Context, isbn string) resolved {
	records, err := l.isbns.get(ctx, isbn)
	return resolved{label: "ISBN " + isbn, records: records, err: err, isUnlisted: !hasCheckDigit(isbn)}
}
