package render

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

func (a *reportDocument) take(line stream.Line) (err error) {
	switch line.Type {
	case stream.TypeReport:
		report := decodeLeniently[stream.Report](line)
		if report.File != "-" {
			a.saved = append(a.saved, report.File)
		}
		_, err = a.call.Out.Buffer.WriteString(plain.Clean(report.Text))
	case stream.TypeSupport:
		a.claims++
		if s := decodeLeniently[stream.Support](line); s.Outcome == stream.Grounded {
			a.grounded++
		} else {
			a.call.Warnf("line %d is %s: %s", s.Line, s.Outcome, s.Message)
			if s.Opinion != nil {
				a.call.Warnf("line %d: %s", s.Line, terminal.DescribeOpinion(s.Opinion))
			}
		}
	case stream.TypeFailure:
		if failed := decodeLeniently[stream.Failure](line); !failed.Fatal { // the stage has told of a fatal one
			a.call.Warnf("%s", failed.Message)
		}
	default:
	}
	return err
}

func (a *reportDocument) finish() error {
	err := a.call.Out.Flush()
	if a.claims > 0 {
		a.call.Warnf("%d of %s grounded", a.grounded, plain.Count(a.claims, "claim"))
	}
	for _, file := range a.saved {
		a.call.Warnf("the report is in %s", file)
	}
	return err
}
