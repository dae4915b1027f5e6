package rules

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// Run is what a stream says of the stages that wrote it.
type Run struct {
	// Collection says that the run was meant to collect pages.
	Collection bool

	stopped           []string // stages
	collected, failed int
}

// Observe takes in one line of the stream.
func (r *Run) Observe(line stream.Line) {
	field := func(name string) gjson.Result { return gjson.GetBytes(line.Raw, name) }
	switch {
	case line.Type == stream.TypeFailure && field("fatal").Bool():
		r.Stopped(field("stage").Str)
	case line.Type == stream.TypeFailure, line.Type == stream.TypeSkip && field("reason").Str == "gone":
		r.failed++
	case line.Type == stream.TypeCapture, line.Type == stream.TypeSkip && field("reason").Str == "fresh":
		r.collected++
	}
}

// Stopped notes a stage that could not do all its work.
func (r *Run) Stopped(stage string) {
	if !slices.Contains(r.stopped, stage) {
		r.stopped = append(r.stopped, stage)
	}
}

// Diagnostics returns what the run check says of the stream alone, for a verdict
// that is not about a corpus.
func (r Run) Diagnostics() []stream.Diagnostic {
	return RunCheck.apply(&checkInput{Options: Options{Run: r}, examinedAnything: true})
}

// RunCheck judges the run rather than the corpus. It cannot be left out, and
// says nothing when all is well.
var RunCheck = &Check{
	Name: "run",
	Doc:  "The earlier stages of the pipeline finished their work. This check always runs, and is silent when all is well.",
	Rules: []*Rule{
		{
			Name:     "stage-stopped",
			Severity: stream.Fail,
			Doc:      "An earlier stage of the pipeline reported a fatal failure, so some of the work was not done.",
			Remedy:   "fix the cause that the stage gave, and run again",
			run: func(p *pass) {
				for _, stage := range p.Run.stopped {
					p.reportf("", 0, "the %s stage could not do all its work", stage)
				}
			},
		},
		{
			Name:     "nothing-collected",
			Severity: stream.Fail,
			Doc:      "With --collection: a page or a search failed, and no page was recorded or already had a fresh capture.",
			Remedy:   "see the failures for their causes",
			run: func(p *pass) {
				if p.Run.Collection && p.Run.failed > 0 && p.Run.collected == 0 {
					p.reportf("", 0, "no page was collected, and %s failed", plain.Count(p.Run.failed, "item"))
				}
			},
		},
		{
			Name:     "partly-collected",
			Severity: stream.Warn,
			Doc:      "With --collection: some pages or searches failed, but at least one page was recorded or already had a fresh capture.",
			run: func(p *pass) {
				if p.Run.Collection && p.Run.failed > 0 && p.Run.collected > 0 {
					p.reportf("", 0, "%s failed", plain.Count(p.Run.failed, "item"))
				}
			},
		},
		nothingExamined,
	},
}

var nothingExamined = &Rule{
	Name:     "nothing-examined",
	Severity: stream.Fail,
	Doc:      "No check found anything to examine, as in an empty project. That does not count as a pass.",
	Remedy:   "collect some pages first: cite collect",
	run: func(p *pass) {
		if !p.examinedAnything && !p.Run.Collection {
			p.reportf("", 0, "nothing was examined, which is not a pass")
		}
	},
}
