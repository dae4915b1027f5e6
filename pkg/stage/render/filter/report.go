package filter

import (
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// reportDocument prints the stream's reports as they were written, and says on standard
// error what failed on the way and how their audit came out.
type reportDocument struct {
	call             *command.Call
	saved            []string
	claims, grounded int
}

func (r *reportDocument) take(line stream.Line) (err error) {
	switch line.Type {
	case stream.TypeReport:
		report := decodeLeniently[stream.Report](line)
		if report.File != "-" {
			r.saved = append(r.saved, report.File)
		}
		_, err = r.call.Out.Buffer.WriteString(plain.Clean(report.Text))
	case stream.TypeSupport:
		r.claims++
		if s := decodeLeniently[stream.Support](line); s.Outcome == stream.Grounded {
			r.grounded++
		} else {
			r.call.Warnf("line %d is %s: %s", s.Line, s.Outcome, s.Message)
			if s.Opinion != nil {
				r.call.Warnf("line %d: %s", s.Line, terminal.DescribeOpinion(s.Opinion))
			}
		}
	case stream.TypeFailure:
		if failed := decodeLeniently[stream.Failure](line); !failed.Fatal { // the stage has told of a fatal one
			r.call.Warnf("%s", failed.Message)
		}
	default:
	}
	return err
}

func (r *reportDocument) finish() error {
	err := r.call.Out.Flush()
	if r.claims > 0 {
		r.call.Warnf("%d of %s grounded", r.grounded, plain.Count(r.claims, "claim"))
	}
	for _, file := range r.saved {
		r.call.Warnf("the report is in %s", file)
	}
	return err
}
