package claims

import (
	"cmp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/stream"
)

// AcceptanceOf returns what a reviewer accepts in accepting a claim's outcome.
func AcceptanceOf(s *stream.Support) stream.Acceptance {
	a := stream.Acceptance{Text: s.Text, URLs: s.URLs, Passage: s.Passage}
	for _, fault := range s.Faults {
		a.Faults = append(a.Faults, fault.Reason)
	}
	return a
}

// SameAcceptance reports whether two acceptances are of the same thing.
func SameAcceptance(a, b stream.Acceptance) bool {
	return a.Text == b.Text && a.Passage == b.Passage && slices.Equal(a.Faults, b.Faults) && slices.EqualFunc(a.URLs, b.URLs, sameSource)
}

// sameSource knows a file by its name, since the rest of its URL depends on
// where the report is read from.
func sameSource(a, b string) bool { return a == b || commonSuffixSegments(a, b) > 0 }

// Tally decides which claims fail, and counts them.
type Tally struct {
	FailOn FailOn

	accepted map[string][]stream.Acceptance // by report
	counts   map[string]int
}

// NewTally returns a Tally with every count at 0.
func NewTally(failOn FailOn) *Tally {
	t := &Tally{failOn, map[string][]stream.Acceptance{}, map[string]int{}}
	for name := range strings.FieldsSeq("sentences cited resolved fetched grounded weak ungrounded unverifiable unresolved accepted failing") {
		t.counts[name] = 0
	}
	return t
}

// AddReport takes in a report's size and its acceptances.
func (t *Tally) AddReport(report stream.Report) {
	t.counts["sentences"] += report.Sentences
	t.accepted[report.File] = report.Accepted
}

// Add counts a claim, and sets its Fails or Accepted.
func (t *Tally) Add(j *Judged) {
	for name, holds := range map[string]bool{"cited": true, "resolved": len(j.URLs) > 0, "fetched": j.Fetched} {
		if holds {
			t.counts[name]++
		}
	}
	// Evidence that was tampered with is nobody's to wave through.
	altered := FailOn{ReasonAltered}.matches(&j.Support)
	alarm := AcceptanceOf(&j.Support)
	if i := slices.IndexFunc(t.accepted[j.File], func(a stream.Acceptance) bool { return SameAcceptance(a, alarm) }); i >= 0 && !altered && IsFlagged(&j.Support) {
		j.Accepted = cmp.Or(t.accepted[j.File][i].Reason, "no reason was given")
		t.counts["accepted"]++
		return
	}
	t.counts[string(j.Outcome)]++
	if j.Fails = altered || t.FailOn.matches(&j.Support); j.Fails {
		t.counts["failing"]++
	}
}

// IsFlagged reports whether there is anything to accept about a claim.
func IsFlagged(s *stream.Support) bool { return s.Outcome != stream.Grounded || len(s.Faults) > 0 }

// Verdict returns the counts, which pass if no claim failed.
func (t *Tally) Verdict() stream.Verdict {
	// Claims that a script wrote come with no report.
	t.counts["sentences"] = max(t.counts["sentences"], t.counts["cited"])
	return stream.Verdict{Pass: t.counts["failing"] == 0, Counts: t.counts, Checks: []string{"claims"}}
}
