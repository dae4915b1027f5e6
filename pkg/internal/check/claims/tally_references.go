package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/stream"
)

// referenceJudge is the judge in the acceptance of a reference, which tells it from that of a claim.
const referenceJudge = "indexes"

// AcceptanceOfReference returns what a reviewer accepts in accepting a reference: all
// that the entry says, and what the indexes have against it. Its key and place may change.
func AcceptanceOfReference(r *stream.Reference) stream.Acceptance {
	a := stream.Acceptance{Text: citedwork.Citation(r), URLs: []string{}, Judge: referenceJudge}
	if r.Outcome != stream.Verified {
		a.Faults = []string{string(r.Outcome)}
	}
	for _, fault := range r.Faults {
		if fault.Reason != ReasonRetractionUnknown { // an outage must not end an acceptance
			a.Faults = append(a.Faults, fault.Reason)
		}
	}
	var wrong []string
	for _, d := range r.Differences {
		wrong = append(wrong, d.Field)
	}
	a.Passage = strings.Join(wrong, ", ")
	return a
}

// IsReferenceFlagged reports whether there is anything to accept about a reference.
func IsReferenceFlagged(r *stream.Reference) bool {
	return r.Outcome != stream.Verified && !citedwork.IsWebPage(r) || len(r.Faults) > 0
}

// failsReference reports whether a reference counts against the verdict. No index
// covers a web page, so it is left to the claims that cite it.
func (f FailOn) failsReference(r *stream.Reference) bool {
	return slices.Contains(f, string(r.Outcome)) && !citedwork.IsWebPage(r) ||
		slices.ContainsFunc(r.Faults, func(fault stream.Fault) bool { return slices.Contains(f, fault.Reason) })
}

// AddReference counts a reference apart from the claims, except in the totals "accepted"
// and "failing", and sets its Fails or Accepted.
func (t *Tally) AddReference(r *stream.Reference) {
	t.counts["references"]++
	if r.Fails, r.Accepted = false, t.excuseReference(r); r.Accepted != "" {
		t.counts["accepted"]++
		t.counts["references_accepted"]++
		return
	}
	t.counts["references_"+strings.ReplaceAll(string(r.Outcome), "-", "_")]++
	if citedwork.IsWebPage(r) {
		t.counts["references_web_pages"]++
	}
	if r.Fails = t.FailOn.failsReference(r); r.Fails {
		t.counts["failing"]++
		t.counts["references_failing"]++
	}
}

// excuseReference returns the reason for which a reference was accepted, or "". An
// acceptance is not called stale while the indexes cannot say.
func (t *Tally) excuseReference(r *stream.Reference) (reason string) {
	alarm := AcceptanceOfReference(r)
	for _, a := range t.acceptedReferences {
		switch {
		case a.Text != alarm.Text:
		case IsReferenceFlagged(r) && a.Passage == alarm.Passage && slices.Equal(a.Faults, alarm.Faults):
			return cmp.Or(a.Reason, "no reason was given")
		case r.Outcome != stream.ReferenceUnverifiable:
			t.staleReferences = append(t.staleReferences, stream.Diagnostic{
				Check: "references", Rule: "stale-acceptance", Severity: stream.Warn, File: r.File, Line: r.Line,
				Message: fmt.Sprintf("the acceptance of “%s” no longer matches: the indexes now say something else", a.Text),
				Remedy:  "delete its line from the .accepted.jsonl file",
			})
		}
	}
	return ""
}

// referenceDiagnostics names the stale acceptances, and fails a list that is audited
// alone if nothing is known of any entry. Offline, that is only a warning.
func (t *Tally) referenceDiagnostics() []stream.Diagnostic {
	n := t.counts
	if n["cited"]+n["implied"]+n["failing"] > 0 || n["references"] == 0 || n["references_unverifiable"] < n["references"] {
		return t.staleReferences
	}
	severity := stream.Fail
	if t.Offline {
		severity = stream.Warn
	}
	return append(t.staleReferences, stream.Diagnostic{
		Check: "references", Rule: "nothing-verified", Severity: severity,
		Message: "no reference could be verified", Remedy: "run again with --all to see why for each one",
	})
}
