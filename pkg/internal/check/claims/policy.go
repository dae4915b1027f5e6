package claims

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/check/lexical"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/stream"
)

// FailOn is the outcomes and reasons that count against a verdict.
type FailOn []string

// failable is every name that a claim can end with. A mistyped one is refused,
// since it would switch its check off.
func failable() []string {
	return []string{
		"none", string(stream.Weak), string(stream.Ungrounded), string(stream.Unverifiable), string(stream.Unresolved),
		lexical.ReasonQuote, lexical.ReasonNumber, lexical.ReasonDate, lexical.ReasonName, lexical.ReasonNegation,
		lexical.ReasonTopic, lexical.ReasonPartial, lexical.ReasonNoClaim, "no-source",
		ReasonDead, ReasonNotFetched, ReasonLanguage, ReasonAbstract, ReasonPartialPage, ReasonRetracted, ReasonRetractionUnknown,
		"bot-check", "consent-wall", "login-wall", "script-shell", "empty-page", "cut-off", "http-status", "timeout",
		"connection-failed", "dns-error", "tls-error", "proxy-error", "robots-disallowed", "robots-unreachable",
		"private-address", "path-not-allowed", "too-many-redirects", "bad-redirect", "bad-response", "bad-url", "bad-html",
		"page-too-large", "unsupported-type", "no-text-layer", "encrypted-document", "corrupt-document", "document-too-complex",
		"not-a-file", "file-unreadable", "over-budget", "filtered", "interrupted",
	}
}

// ParseFailOn reads names that are parted by commas or spaces.
func ParseFailOn(list string) (FailOn, error) {
	names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(names) == 0 {
		return nil, failure.New("bad-setting", "--fail-on is empty").WithRemedy("to fail on nothing, say none")
	}
	for _, name := range names {
		if !slices.Contains(failable(), name) {
			return nil, failure.New("bad-setting", "--fail-on: %q is neither an outcome nor a reason", name).WithRemedy("%s", hintFor(name))
		}
	}
	return names, nil
}

// hintFor offers no merely nearest name, which might well be "none".
func hintFor(name string) string {
	if _, slip := suggest.Nearest(name, failable()); slip {
		return suggest.Hint(name, failable())
	}
	return "use weak, ungrounded, unverifiable, unresolved, or a reason such as dead, bot-check, number or quote"
}

func (f FailOn) matches(s *stream.Support) bool {
	return slices.Contains(f, string(s.Outcome)) || slices.Contains(f, s.Reason) ||
		slices.ContainsFunc(s.Faults, func(fault stream.Fault) bool { return slices.Contains(f, fault.Reason) })
}

// AcceptanceOf returns what a reviewer accepts in accepting a claim's outcome.
func AcceptanceOf(s *stream.Support) stream.Acceptance {
	a := stream.Acceptance{Text: s.Text, URLs: s.URLs, Passage: s.Passage}
	for _, fault := range s.Faults {
		a.Faults = append(a.Faults, fault.Reason)
	}
	return a
}

// SameAlarm reports whether two acceptances are of the same thing.
func SameAlarm(a, b stream.Acceptance) bool {
	return a.Text == b.Text && a.Passage == b.Passage && slices.Equal(a.Faults, b.Faults) && slices.EqualFunc(a.URLs, b.URLs, sameSource)
}

// sameSource knows a file by its name, since the rest of its URL depends on
// where the report is read from.
func sameSource(a, b string) bool { return a == b || sharedEnding(a, b) > 0 }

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
	if i := slices.IndexFunc(t.accepted[j.File], func(a stream.Acceptance) bool { return SameAlarm(a, alarm) }); i >= 0 && !altered && IsAlarm(&j.Support) {
		j.Accepted = cmp.Or(t.accepted[j.File][i].Reason, "no reason was given")
		t.counts["accepted"]++
		return
	}
	t.counts[string(j.Outcome)]++
	if j.Fails = altered || t.FailOn.matches(&j.Support); j.Fails {
		t.counts["failing"]++
	}
}

// IsAlarm reports whether there is anything to accept about a claim.
func IsAlarm(s *stream.Support) bool { return s.Outcome != stream.Grounded || len(s.Faults) > 0 }

// Verdict returns the counts, which pass if no claim failed.
func (t *Tally) Verdict() stream.Verdict {
	// Claims that a script wrote come with no report.
	t.counts["sentences"] = max(t.counts["sentences"], t.counts["cited"])
	return stream.Verdict{Pass: t.counts["failing"] == 0, Counts: t.counts, Checks: []string{"claims"}}
}
