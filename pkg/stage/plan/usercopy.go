package plan

import (
	"slices"

	"github.com/citekit/citekit/pkg/internal/source/usercopy"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// readUserCopies makes each --source a target of its own, unless it serves a report.
func (p *planner) readUserCopies() error {
	if p.call.Flags.IsSet("report") {
		return nil
	}
	copies, err := usercopy.Parse(p.call.Flags.StringSlice("source"))
	p.add("urls", func() error {
		for _, c := range copies {
			target := c.Target()
			target.SourceType = stream.Primary
			if err := p.call.Out.Write(target); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

// applyUserCopies puts each --source in the place of the cited page that it stands for.
func (r *reportReader) applyUserCopies() error {
	flags := r.call.Flags
	copies, err := usercopy.Parse(flags.StringSlice("source"))
	if err != nil {
		return err
	}
	for _, c := range copies {
		key := urls.Key(c.URL)
		if i := slices.IndexFunc(r.targets, func(t stream.Target) bool { return urls.Key(t.URL) == key }); i >= 0 {
			r.targets[i].LocalFile = c.Target().LocalFile
		} else if !flags.IsSet("line") {
			r.records = append(r.records, stream.Diagnostic{
				Check: "claims", Rule: "unused-source", Severity: stream.Warn,
				Message: "no citation links to " + urls.Redact(c.URL) + ", so its copy was not read",
				Remedy:  "give --source the URL as the report cites it",
			})
		}
	}
	if flags.Bool("only-supplied") {
		r.targets = slices.DeleteFunc(r.targets, func(t stream.Target) bool { return !t.Supplied })
	}
	return nil
}
