package wiki

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/citekit/citekit/pkg/internal/sys/parallel"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

const check = "wiki"

// Rule is one thing that lint looks for.
type Rule struct {
	Name     string
	Severity stream.Severity
	Doc      string
	remedy   string
	run      func(*pass)
}

// pass is one run of the rules.
type pass struct {
	*Wiki
	scans       map[*page]*scanned
	edges       []edgeLine
	rule        Rule
	quotes      int
	diagnostics []stream.Diagnostic
}

func (w *Wiki) newPass() (*pass, error) {
	edges, _, err := w.readEdges()
	scans := make([]*scanned, len(w.pages))
	parallel.Times(len(scans), func(i int) { scans[i] = scan(w.pages[i].Body) })
	p := &pass{Wiki: w, edges: edges, scans: map[*page]*scanned{}}
	for i, s := range scans {
		p.scans[w.pages[i]] = s
	}
	return p, err
}

func (p *pass) reportf(file string, line int, format string, args ...any) *stream.Diagnostic {
	p.diagnostics = append(p.diagnostics, stream.Diagnostic{
		Check: check, Rule: p.rule.Name, Severity: p.rule.Severity, Remedy: p.rule.remedy,
		File: file, Line: line, Message: fmt.Sprintf(format, args...),
	})
	return &p.diagnostics[len(p.diagnostics)-1]
}

// Report is what lint mended, and then found.
type Report struct {
	Result
	Diagnostics []stream.Diagnostic
	Verdict     stream.Verdict
}

// Lint runs the rules, after mending what can be mended if fix is set. Under
// strict, a warning fails.
func (w *Wiki) Lint(fix, strict bool) (r Report, err error) {
	w.untagged = !fix
	if err := cmp.Or(w.Require(), w.readSources()); err != nil {
		return r, err
	}
	if fix {
		if err := w.fix(&r.Result); err != nil {
			return r, err
		}
	}
	w.dropUnbuilt()
	p, err := w.newPass()
	if err != nil {
		return r, err
	}
	for _, p.rule = range Rules {
		p.rule.run(p)
	}
	r.Diagnostics = p.diagnostics
	slices.SortStableFunc(r.Diagnostics, func(a, b stream.Diagnostic) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	if len(r.Diagnostics) == 0 {
		r.Diagnostics = []stream.Diagnostic{{Check: check, Rule: "examined", Severity: stream.Pass, Message: p.examined()}}
	}
	counts := map[string]int{string(stream.Pass): 0, string(stream.Warn): 0, string(stream.Fail): 0}
	for i := range r.Diagnostics {
		d := &r.Diagnostics[i]
		if strict && d.Severity == stream.Warn {
			d.Severity = stream.Fail
		}
		counts[string(d.Severity)]++
	}
	r.Verdict = stream.Verdict{Pass: counts[string(stream.Fail)] == 0, Counts: counts, Checks: []string{check}}
	return r, nil
}

func (p *pass) examined() string {
	links := 0
	for _, s := range p.scans {
		links += len(s.links)
	}
	return fmt.Sprintf("%s, %s, %s and %s hold", plain.Count(len(p.pages), "page"), plain.Count(links, "link"), plain.Count(len(p.edges), "edge"), plain.Count(p.quotes, "quote"))
}
