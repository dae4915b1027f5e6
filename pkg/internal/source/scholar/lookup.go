package scholar

import (
	"context"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/citekit/citekit/pkg/internal/check/references"
	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/stream"
)

// The reasons that a reference is not verified. That of a mismatch is "wrong-" and the first field that differs.
const (
	ReasonNoSuchID   = "no-such-identifier"
	ReasonNoSuchWork = "no-such-work"
	ReasonIndexDown  = "index-unavailable"
	ReasonNotCovered = "not-covered"
)

// The reasons of a work's faults.
const (
	ReasonRetracted         = "retracted"
	ReasonConcern           = "expression-of-concern"
	ReasonRetractionUnknown = "retraction-unknown"
)

// lookup is one call of [Indexes.LookUp], with the batches that its entries share.
type lookup struct {
	*Indexes
	arXivIDs, isbns, openAlexDOIs *batch
}

// entry is a reference while it is looked up.
type entry struct {
	// Reference has no title if its text was not understood.
	stream.Reference
	ids identifiers
	// best is the record that the outcome rests on, and versions are others of the same work.
	best     *record
	versions []record
}

// LookUp returns the references in order, each with its outcome and what was found.
// It calls progress, if there is one, after each, and never twice at once.
func (x *Indexes) LookUp(ctx context.Context, refs []stream.Reference, progress func()) []stream.Reference {
	entries := make([]*entry, len(refs))
	var arXivIDs, isbns, dois []string
	for n, ref := range refs {
		e := newEntry(ref)
		entries[n], arXivIDs, isbns = e, append(arXivIDs, e.ids.arXiv), append(isbns, e.ids.isbn)
		dois = append(dois, listable(e.ids.doi), arXivDOI(e.ids.arXiv))
	}
	l := &lookup{
		Indexes:      x,
		arXivIDs:     (&batch{cache: x.cache, index: x.arXiv, request: arXivByID, idOf: func(r *record) string { return r.ArXiv }}).plan(arXivIDs),
		isbns:        (&batch{cache: x.cache, index: x.openLibrary, request: openLibraryByISBN, idOf: func(r *record) string { return r.ISBN }}).plan(isbns),
		openAlexDOIs: (&batch{cache: x.cache, index: x.openAlex, request: openAlexByDOI, idOf: func(r *record) string { return r.DOI }}).plan(dois),
	}
	var reporting sync.Mutex
	sideBySide(entries, func(e *entry) {
		l.judge(ctx, e)
		if progress != nil {
			reporting.Lock()
			defer reporting.Unlock()
			progress()
		}
	})
	l.addDetails(ctx, entries)

	results := make([]stream.Reference, len(refs))
	for n, e := range entries {
		results[n], results[n].Cited = e.Reference, refs[n].Cited
	}
	return results
}

func newEntry(ref stream.Reference) *entry {
	e := &entry{ids: identify(ref.Cited)}
	e.Key, e.File, e.Line, e.Text, e.Cited = ref.Key, ref.File, ref.Line, ref.Text, ref.Cited
	// With no author, what was taken for a title may be a link's label.
	if e.Text != "" && (e.Cited.Title == "" || len(e.Cited.Authors) == 0 && (!isPaper(e.Cited) || e.Cited.URL != "")) {
		e.Cited = stream.Work{URL: e.Cited.URL}
	}
	return e
}

// sideBySide works on enough entries at once to keep every index busy. Each index sets its own pace.
func sideBySide(entries []*entry, do func(*entry)) {
	var group errgroup.Group
	group.SetLimit(64)
	for _, e := range entries {
		group.Go(func() error {
			do(e)
			return nil
		})
	}
	_ = group.Wait() // nothing fails
}

func (l *lookup) judge(ctx context.Context, e *entry) {
	switch {
	case l.isOff:
		e.cannotTell(citedwork.ReasonNotLookedUp, "looking up is switched off")
	case e.ids.isEmpty():
		l.bySearch(ctx, e)
	default:
		l.byIdentifier(ctx, e)
	}
}

func (e *entry) conclude(outcome stream.ReferenceOutcome, reason, message string) {
	e.Outcome, e.Reason, e.Message = outcome, reason, message
}

// cannotTell also forgets any record, which may be of another work.
func (e *entry) cannotTell(reason, message string) {
	e.conclude(stream.ReferenceUnverifiable, reason, message)
	e.best, e.versions, e.Differences = nil, nil, nil
}

func (e *entry) indexDown(err error) {
	e.cannotTell(ReasonIndexDown, "no answer from "+strings.ReplaceAll(err.Error(), "\n", "; "))
}

// compare judges the entry by the version of the work that fits it best.
func (e *entry) compare(versions []record) {
	// A preprint fits any venue, so it does not count once the work is known to have been published.
	isPublished := !references.IsPreprint(e.Cited) && slices.ContainsFunc(versions, func(r record) bool {
		return !r.Preprint && r.Venue != "" && r.Year <= e.Cited.Year
	})
	e.best, e.versions = nil, versions
	for n := range versions {
		if isPublished && versions[n].Preprint {
			continue
		}
		if found := references.Compare(&e.Reference, &versions[n].Known); e.best == nil || len(found) < len(e.Differences) {
			e.best, e.Differences = &versions[n], found
		}
	}
	if len(e.Differences) == 0 {
		e.conclude(stream.Verified, "", "")
		return
	}
	var wrong []string
	for _, d := range e.Differences {
		verb := " is "
		if d.Field == references.Authors {
			verb = " are "
		}
		wrong = append(wrong, "the "+d.Field+verb+`"`+d.Found+`", not "`+d.Cited+`"`)
	}
	e.conclude(stream.Mismatch, "wrong-"+e.Differences[0].Field, strings.Join(wrong, "; "))
}

func (e *entry) differsIn(fields ...string) bool {
	return slices.ContainsFunc(e.Differences, func(d stream.Difference) bool { return slices.Contains(fields, d.Field) })
}

func arXivDOI(id string) string {
	if id == "" {
		return ""
	}
	return arXivPrefix + id
}

// listable returns a DOI, or "" if it would break OpenAlex's filter.
func listable(doi string) string {
	if strings.ContainsAny(doi, ",|+") {
		return ""
	}
	return doi
}
