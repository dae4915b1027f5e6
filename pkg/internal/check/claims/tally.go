package claims

import (
	"cmp"
	"strings"

	"github.com/citekit/citekit/pkg/stream"
)

// Tally decides which claims and references fail, and counts them.
type Tally struct {
	// Offline says that no index could be asked about a reference.
	Offline bool
	FailOn  FailOn

	accepted []*acceptance
	// acceptedReferences hold for the same entry in any report of the audit.
	acceptedReferences []stream.Acceptance
	staleReferences    []stream.Diagnostic
	uncited            []stream.Diagnostic
	counts             map[string]int
	// checked says that a claim was compared with a source, by the audit or by a reviewer.
	checked bool
	judge   string
}

// NewTally returns a Tally with every count at 0.
func NewTally(failOn FailOn) *Tally {
	t := &Tally{FailOn: failOn, counts: map[string]int{}}
	for name := range strings.FieldsSeq("sentences cited resolved fetched grounded weak ungrounded unverifiable unresolved accepted failing") {
		t.counts[name] = 0
	}
	return t
}

// AddReport takes in a report's size, acceptances and uncited sentences.
func (t *Tally) AddReport(report stream.Report) {
	t.counts["sentences"] += report.Sentences
	if len(report.Uncited) > 0 {
		t.counts[Uncited] += len(report.Uncited)
		t.uncited = append(t.uncited, t.FailOn.uncitedDiagnostics(report)...)
	}
	for _, a := range report.Accepted {
		if a.Judge == referenceJudge {
			t.acceptedReferences = append(t.acceptedReferences, a)
			continue
		}
		t.accepted = append(t.accepted, &acceptance{Acceptance: withoutCredentials(a), file: report.File})
	}
}

// Add counts a claim, and sets its Fails or Accepted.
func (t *Tally) Add(j *Judged) {
	if j.Implied {
		t.addImplied(j)
		return
	}
	for name, holds := range map[string]bool{"cited": true, "resolved": len(j.URLs) > 0, "fetched": j.Fetched, "from_capture": len(j.Captures) > 0} {
		if holds {
			t.counts[name]++
		}
	}
	t.judge = cmp.Or(t.judge, j.Judge)
	if j.Accepted = t.excuse(j); j.Accepted != "" {
		t.counts["accepted"]++
		t.checked = t.checked || j.Fetched || CanAccept(&j.Support)
		return
	}
	t.counts[string(j.Outcome)]++
	t.checked = t.checked || j.Outcome != stream.Unverifiable && j.Outcome != stream.Unresolved
	if j.Fails = t.FailOn.fails(&j.Support); j.Fails {
		t.counts["failing"]++
	}
}

// addImplied counts an implied claim apart, except in the totals "accepted" and "failing".
func (t *Tally) addImplied(j *Judged) {
	t.counts["implied"]++
	if j.Accepted = t.excuse(j); j.Accepted != "" {
		t.counts["accepted"]++
		t.counts["implied_accepted"]++
		return
	}
	t.counts["implied_"+string(j.Outcome)]++
	t.checked = t.checked || j.Outcome != stream.Unverifiable && j.Outcome != stream.Unresolved
	if j.Fails = t.FailOn.fails(&j.Support); j.Fails {
		t.counts["failing"]++
		t.counts["implied_failing"]++
	}
}

// excuse returns the reason for which a claim was accepted, or "".
func (t *Tally) excuse(j *Judged) (reason string) {
	if len(t.accepted) == 0 {
		return ""
	}
	alarm := AcceptanceOf(&j.Support)
	for _, a := range t.accepted {
		if a.excuses(j, alarm) {
			reason = cmp.Or(reason, a.Reason, "no reason was given")
		}
	}
	return reason
}

// Diagnostics names the uncited sentences, and the acceptances that excuse nothing. It also
// fails an audit that checked no claim, whatever FailOn says, unless a claim fails it already.
func (t *Tally) Diagnostics() (diagnostics []stream.Diagnostic) {
	diagnostics = append(diagnostics, t.uncited...)
	for _, a := range t.accepted {
		if !a.stands {
			diagnostics = append(diagnostics, a.lapse())
		}
	}
	if t.counts["cited"]+t.counts["implied"] > 0 && t.counts["failing"] == 0 && !t.checked {
		diagnostics = append(diagnostics, stream.Diagnostic{
			Check: "claims", Rule: "nothing-verified", Severity: stream.Fail,
			Message: "no claim could be compared with its source",
			Remedy:  "see why each source was not read, or give your own copy with --source URL=FILE",
		})
	}
	return append(diagnostics, t.referenceDiagnostics()...)
}

// Verdict returns the counts, which pass if no claim failed.
func (t *Tally) Verdict() stream.Verdict {
	// Claims that a script wrote come with no report.
	t.counts["sentences"] = max(t.counts["sentences"], t.counts["cited"]+t.counts["implied"])
	return stream.Verdict{Pass: t.counts["failing"] == 0, Counts: t.counts, Checks: []string{"claims"}, Judge: t.judge}
}
