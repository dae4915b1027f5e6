// Package rules says whether a corpus holds.
//
// Each rule is one declared value, and a pure function of a snapshot. Judging
// never writes, and needs no network and no model. A check that passes says
// what it examined, one with nothing to examine says nothing, and a verdict
// that examined nothing does not pass.
package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/policy"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// Check is a group of rules about one side of a corpus.
type Check struct {
	Name  string
	Doc   string
	Rules []*Rule
	// PassRule names the diagnostic that stands for the check when no rule objects.
	PassRule string
	// Tightens says that its warnings are failures under the strict evidence policy.
	Tightens bool

	// obeysPolicy says that kit.json changes what its rules find.
	obeysPolicy bool
	// examined says how many things the rules looked at, and what they were.
	examined func(*subject) (int, string)
}

// Rule is one thing that can be wrong.
type Rule struct {
	Name     string
	Severity stream.Severity
	Doc      string
	Remedy   string

	// stops says that the check's later rules mean nothing once this one fires.
	stops bool
	// needs is the column whose blank cell makes it fire, so that a header without it gets the blame.
	needs table.Column
	run   func(*pass)
}

// Checks returns every check of a corpus, in the order that they run.
func Checks() []*Check {
	return []*Check{
		discoveryContract, citations, provenance, transportProvenance, gateIntegrity, unknownClosure, subtopicCoverage,
		captureCompleteness, evidenceSupersession, collectionAttempts, hygiene, corpusShape, corroboration, sealCheck, custom,
	}
}

// BreaksIntegrity reports whether a diagnostic says that the record itself is
// damaged, and not that the research is unfinished.
func BreaksIntegrity(d stream.Diagnostic) bool {
	// Nothing can mend a late prior, so it must not lock a project for ever.
	if d.Severity != stream.Fail || d.Kind == kindUnstarted || strings.HasPrefix(d.Rule, "prior-") {
		return false
	}
	// A warning is no damage, even when Strict has made it a failure.
	return slices.ContainsFunc([]*Check{provenance, sealCheck}, func(c *Check) bool {
		return c.Name == d.Check && slices.ContainsFunc(c.Rules, func(r *Rule) bool { return r.Name == d.Rule && r.Severity == stream.Fail })
	})
}

// Report is the diagnostics of a corpus, and what they add up to.
type Report struct {
	Diagnostics []stream.Diagnostic
	Verdict     stream.Verdict
}

// Select returns the checks with these names, or all of them for none.
func Select(names []string) ([]*Check, error) {
	var known []string
	for _, check := range Checks() {
		known = append(known, check.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, failure.New(failure.Usage, "there is no check %q", name).WithRemedy("%s", suggest.Hint(name, known))
		}
	}
	return slices.DeleteFunc(Checks(), func(c *Check) bool { return len(names) > 0 && !slices.Contains(names, c.Name) }), nil
}

// Judge runs the checks on a snapshot.
func Judge(snapshot *corpus.Snapshot, options Options) (Report, error) {
	checks, err := Select(options.Only)
	if err != nil {
		return Report{}, err
	}
	s := newSubject(snapshot, options, checks)
	var report Report
	var spoke []string
	found := judgeEach(s, checks)
	for i, check := range checks {
		if len(found[i]) > 0 {
			spoke, s.examinedAnything = append(spoke, check.Name), true
		}
	}
	report.Diagnostics = slices.Concat(append(found, unreadPolicy(s, checks), RunCheck.judge(s))...)
	report.Verdict = Tally(report.Diagnostics, options.Strict)
	report.Verdict.Checks = spoke
	return report, nil
}

// judgeEach leaves provenance to the end, so that the originals are hashed while
// the other checks run.
func judgeEach(s *subject, checks []*Check) [][]stream.Diagnostic {
	found, last := make([][]stream.Diagnostic, len(checks)), slices.Index(checks, provenance)
	var hashing sync.WaitGroup
	defer hashing.Wait()
	if last >= 0 {
		hashing.Go(func() { s.originals() })
	}
	for i, check := range checks {
		if i != last {
			found[i] = check.judge(s)
		}
	}
	if last >= 0 {
		found[last] = provenance.judge(s)
	}
	return found
}

// unreadPolicy keeps a check that was picked alone from passing by the default
// policy when the project's own cannot be read.
func unreadPolicy(s *subject, checks []*Check) []stream.Diagnostic {
	if slices.Contains(checks, corpusShape) || !slices.ContainsFunc(checks, func(c *Check) bool { return c.Tightens || c.obeysPolicy }) {
		return nil
	}
	return (&Check{Name: corpusShape.Name, Rules: []*Rule{kitUnparsed}}).judge(s)
}

func (c *Check) judge(s *subject) []stream.Diagnostic {
	p := &pass{subject: s, check: c}
	for _, p.rule = range c.Rules {
		before := len(p.found)
		if p.rule.run(p); p.rule.stops && len(p.found) > before {
			break
		}
	}
	slices.SortStableFunc(p.found, func(a, b stream.Diagnostic) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	for i := range p.found {
		if c.Tightens && s.policy.EvidencePolicy == policy.Strict && p.found[i].Severity == stream.Warn {
			p.found[i].Severity = stream.Fail
		}
	}
	// A timely prior or a redaction is no word on the chain, so provenance still gives its own.
	objects := slices.ContainsFunc(p.found, func(d stream.Diagnostic) bool { return d.Severity != stream.Pass && !isRedactionNotice(d) })
	if c.examined == nil || objects || len(p.found) > 0 && c.Name != "provenance" {
		return p.found
	}
	if count, what := c.examined(s); count > 0 {
		p.found = append(p.found, stream.Diagnostic{Check: c.Name, Rule: c.PassRule, Severity: stream.Pass, Message: what})
	}
	return p.found
}

// pass is one rule at work on the subject.
type pass struct {
	*subject
	check *Check
	rule  *Rule
	found []stream.Diagnostic
}

// reportf adds a diagnostic, which the caller may add detail to at once.
func (p *pass) reportf(file string, line int, format string, args ...any) *stream.Diagnostic {
	p.found = append(p.found, stream.Diagnostic{
		Check: p.check.Name, Rule: p.rule.Name, Severity: p.rule.Severity, Remedy: p.rule.Remedy,
		File: file, Line: line, Message: fmt.Sprintf(format, args...),
	})
	return &p.found[len(p.found)-1]
}

// rowf reports on a table row. The message follows the row's id.
func (p *pass) rowf(row *table.Row, format string, args ...any) *stream.Diagnostic {
	d := p.reportf(row.File(), row.Line, "%s %s", cmp.Or(row.Key(), "the row"), fmt.Sprintf(format, args...))
	// The remedy can then be pasted.
	d.ID, d.Remedy = row.ID(), strings.ReplaceAll(d.Remedy, "cite note ID", "cite note "+row.ID())
	nameURL(d, row.Get(table.URL))
	if why := row.Table().WhyBlank(p.rule.needs); why != "" {
		d.Message, d.Remedy = d.Message+" ("+why+")", row.Table().HeaderRemedy()
	}
	return d
}

// nameURL fills in a remedy that fetches a page again.
func nameURL(d *stream.Diagnostic, url string) {
	if urls.IsWeb(url) {
		d.Remedy = strings.ReplaceAll(d.Remedy, "--force URL", "--force "+plain.ShellWord(url))
	}
}
