package render

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/stream"
)

// How many items of one kind are listed without --all.
const (
	maxListed      = 20
	maxSkipsListed = 3
)

// summary is a run for people. What lands is printed as it comes, and the rest
// is grouped at the end, where it is seen.
type summary struct {
	out      *terminal.Printer
	all      bool
	coverage *coverage

	lines       int
	results     groups[struct{}]
	skips       groups[stream.Skip]
	failures    groups[stream.Failure]
	diagnostics groups[stream.Diagnostic]
	verdict     *stream.Verdict
	firstID     string
}

func newSummary(call *command.Call) *summary {
	return &summary{out: call.Out.Text, all: call.Flags.Bool("all"), coverage: newCoverage()}
}

func (s *summary) limit(standard int) int {
	if s.all {
		return math.MaxInt
	}
	return standard
}

func (s *summary) take(line stream.Line) error {
	s.lines++
	switch line.Type {
	case stream.TypeRun:
		s.coverage.setTopic(decodeLeniently[stream.Run](line).Topic)
		s.out.Record(line)
	case stream.TypeQuery:
	case stream.TypeCapture:
		s.takeCapture(decodeLeniently[stream.Capture](line))
	case stream.TypePage:
		s.takePage(decodeLeniently[stream.Page](line))
	case stream.TypeRow:
		if s.countAndList(rowKind(decodeLeniently[stream.Row](line))) {
			s.out.Record(line)
		}
	case stream.TypeSkip:
		skip := decodeLeniently[stream.Skip](line)
		s.skips.add(skip.Reason, skip, s.limit(maxSkipsListed))
		if skip.File != "" {
			s.cite(skip.ID, skip.File)
		}
	case stream.TypeFailure:
		failed := decodeLeniently[stream.Failure](line)
		s.failures.add(failed.Reason, failed, s.limit(maxListed))
		if failed.Fatal && s.verdict != nil { // the checker, or a stage after it, broke
			s.verdict.Pass = false
		}
	case stream.TypeDiagnostic:
		d := decodeLeniently[stream.Diagnostic](line)
		s.diagnostics.add(d.Check+"/"+d.Rule, d, s.limit(maxListed))
	case stream.TypeVerdict:
		s.verdict = new(decodeLeniently[stream.Verdict](line))
	default:
		if s.countAndList(cmp.Or(string(line.Type), "other")) {
			s.out.Record(line)
		}
	}
	return s.out.Err()
}

func rowKind(row stream.Row) string {
	switch {
	case row.Candidate != nil:
		return "listed"
	case terminal.IsDraft(row.Cells):
		return "drafted"
	}
	return "noted"
}

// countAndList counts an item, and reports whether it is among those to be listed.
func (s *summary) countAndList(kind string) bool {
	return s.results.add(kind, struct{}{}, 0) <= s.limit(maxListed)
}

func (s *summary) takeCapture(c stream.Capture) {
	s.cite(c.ID, c.File)
	if s.countAndList(string(c.Outcome)) {
		s.out.Capture(c)
	}
}

func (s *summary) takePage(page stream.Page) {
	s.coverage.addText(page.Title + "\n" + page.Text)
	if s.countAndList("fetched") {
		s.out.PageHeading(page)
	}
}

func (s *summary) cite(id, file string) {
	s.firstID = cmp.Or(s.firstID, id)
	s.coverage.addCapture(file)
}

func (s *summary) finish() error {
	if s.lines == 0 {
		s.out.Line(terminal.Faint.Of("the stream is empty"))
		return s.out.Err()
	}
	for _, g := range s.results {
		s.more(g.count-s.limit(maxListed), g.name)
	}
	for _, g := range s.skips {
		s.printSkips(g)
	}
	for _, g := range s.failures {
		printGroup(s, g, func(f *stream.Failure) *string { return &f.Remedy }, s.out.Failure)
	}
	for _, g := range s.diagnostics {
		printGroup(s, g, func(d *stream.Diagnostic) *string { return &d.Remedy }, s.out.Diagnostic)
	}
	s.out.Line()
	s.printTotals()
	s.coverage.print(s.out)
	if s.verdict != nil {
		s.out.Verdict(*s.verdict)
	}
	s.printNext()
	return s.out.Err()
}

func (s *summary) more(unlisted int, kind string) {
	if unlisted > 0 {
		s.out.Block(terminal.Indent, terminal.Faint.Of("and %d more (%s); --all lists them", unlisted, kind))
	}
}

// printGroup gives a remedy once for each run of items that share it.
func printGroup[T any](s *summary, g *group[T], remedy func(*T) *string, show func(T)) {
	for i, item := range g.items {
		if i+1 < len(g.items) && *remedy(&g.items[i+1]) == *remedy(&item) {
			*remedy(&item) = ""
		}
		show(item)
	}
	s.more(g.count-len(g.items), g.name)
}

func (s *summary) printSkips(g *group[stream.Skip]) {
	if first := g.items[0]; g.count == 1 && terminal.SkipName(first) == "" { // a step, not an item
		s.out.Labelled(terminal.Label(terminal.Yellow, "skipped"), terminal.Plain.Of("%s: %s", first.Reason, first.Message))
		return
	}
	s.out.Line(terminal.Label(terminal.Faint, "skipped"), terminal.Plain.Of("%d %s", g.count, g.name), terminal.Faint.Of("%s", skipMeaning(g.name)))
	for _, skip := range g.items {
		s.out.Line(terminal.Label(terminal.Plain, ""), terminal.Faint.Of("%s", terminal.SkipName(skip)), terminal.Aside(terminal.SkipDetail(skip)))
	}
	s.more(g.count-len(g.items), g.name)
}

func skipMeaning(reason string) string {
	return map[string]string{
		"fresh":       ": in the corpus already; --force fetches again",
		"gone":        ": answered 404 or 410 not long ago; --force tries again",
		"duplicate":   ": the same page as another",
		"off-topic":   ": too few of the query's terms",
		"outranked":   ": the query had better hits",
		"over-budget": ": the budget was spent",
		"filtered":    ": left out by --where",
		"closed":      ": every unknown that the query serves is CLOSED",
		"no-results":  ": the search found nothing",
		"present":     ": in the map already",
		"interrupted": ": not started before the interrupt",
	}[reason]
}

func (s *summary) printTotals() {
	var totals []string
	for _, g := range s.results {
		totals = append(totals, fmt.Sprint(g.count, " ", g.name))
	}
	if n := s.skips.total(); n > 0 {
		totals = append(totals, fmt.Sprint(n, " skipped"))
	}
	if n := s.failures.total(); n > 0 {
		totals = append(totals, fmt.Sprint(n, " failed"))
	}
	if len(totals) > 0 {
		s.out.Line(terminal.Label(terminal.Bold, "total"), terminal.Plain.Of("%s", strings.Join(totals, ", ")))
	}
}

func (s *summary) printNext() {
	var steps []string
	if s.skips.has("over-budget") || s.skips.has("interrupted") {
		steps = append(steps, "run again to collect the pages that were left")
	}
	switch {
	case s.verdict != nil && !s.verdict.Pass:
		steps = append(steps, "mend what failed above, and run again")
	case s.results.has("drafted"):
		steps = append(steps, `ask what a row needs: cite note --unknown "TEXT" --why "TEXT"`,
			`cover the row:        cite note D-1 --status COVERED --covered-by U-1`,
			`or dismiss it:        cite note D-1 --status DISMISSED --covered-by "REASON"`)
	case s.firstID != "":
		steps = append(steps, `find a passage:    cite find "WORDS"`,
			fmt.Sprintf(`say what it shows: cite note %s --finding "TEXT" --quote "TEXT"`, s.firstID))
	case s.results.has("fetched"):
		steps = append(steps, "pipe the pages to cite-record to keep them")
	case s.skips.has("no-results") || s.skips.has("off-topic"):
		steps = append(steps, "try other words, or another --provider")
	}
	for i, step := range steps {
		s.out.Line(terminal.Label(terminal.Cyan, []string{"next", ""}[min(i, 1)]), terminal.Plain.Of("%s", step))
	}
}
