package wiki

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/wiki"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/stream"
)

func buildCommand() command.Spec {
	return command.Spec{
		Name:    "build",
		Summary: "write a page for each source, an index and the graph",
		Description: `It changes only what is out of date, and says what. Your own front matter, text
outside the generated region, pages and edges are kept.

The exit is 1 when a page had to be left as it was.`,
		Example: "cite wiki build",
		Flags:   []cli.Flag{&cli.BoolFlag{Name: "all", Usage: "list every new page, not the first few", HideDefault: true}},
		Run:     asSavedRun("build", func(s *session) error { return s.report(s.wiki.Build()) }),
	}
}

func promoteCommand() command.Spec {
	return command.Spec{
		Name:    "promote",
		Summary: "turn a saved answer into a page",
		Args:    "REPORT",
		Description: `Its citations become links and edges, and the rest of the wiki is built too. The
report, which may be any cited document in the project, is left as it is.`,
		Example: "cite wiki promote research/reports/2026-03-31-advisory-locks.md",
		Run:     asSavedRun("promote", promote),
	}
}

func promote(s *session) error {
	if len(s.Args) != 1 {
		return s.Usagef("name one report")
	}
	name, err := filepath.Abs(s.Args[0])
	if err != nil {
		return err
	}
	if name, err = filepath.EvalSymlinks(name); err != nil {
		return failure.New("file-not-found", "there is no report %s", s.Args[0]).WithRemedy("saved answers are in %s", project.Reports)
	}
	name, err = filepath.Rel(s.root, name)
	if name = filepath.ToSlash(name); err != nil || !filepath.IsLocal(name) || strings.HasPrefix(name, project.Wiki+"/") {
		return failure.New("not-a-report", "%s is outside the project, or a page already", s.Args[0]).WithRemedy("keep reports in %s", project.Reports)
	}
	return s.report(s.wiki.Promote(name))
}

// total counts the files of each outcome.
type total struct {
	Counts map[wiki.Outcome]int `json:"counts"`
}

func (total) RecordType() stream.Type { return "wiki-total" }

// report says what was done, even if an error cut it short.
func (s *session) report(r wiki.Result, stopped error) error {
	counts, err := s.writeResult(r)
	if err := errors.Join(stopped, err); err != nil {
		return err
	}
	if s.Out.Format != command.Text {
		return s.Out.Write(total{counts})
	}
	var parts []string
	for _, outcome := range []wiki.Outcome{wiki.Created, wiki.Updated, wiki.Relinked, wiki.Restored, wiki.Emptied, wiki.Removed, wiki.Unchanged} {
		if counts[outcome] > 0 {
			parts = append(parts, fmt.Sprint(counts[outcome], " ", outcome))
		}
	}
	s.Out.Text.Line(terminal.Label(terminal.Bold, "total"), terminal.Plain.Of("%s", strings.Join(parts, ", ")))
	return s.Out.Text.Err()
}

func (s *session) writeResult(r wiki.Result) (map[wiki.Outcome]int, error) {
	const few = 20
	counts := map[wiki.Outcome]int{}
	for _, c := range r.Changes {
		switch counts[c.Outcome]++; {
		case c.Outcome == wiki.Unchanged:
		case s.Out.Format != command.Text:
			if err := s.Out.Write(c); err != nil {
				return nil, err
			}
		case counts[c.Outcome] <= few || c.Outcome != wiki.Created || s.Flags.Bool("all"):
			place := strings.TrimSuffix(fmt.Sprint(c.File, ":", c.Line), ":0")
			s.Out.Text.Line(terminal.Label(terminal.Green, string(c.Outcome)), terminal.Plain.Of("%s", place), terminal.Aside(c.Message))
		case counts[c.Outcome] == few+1:
			s.Out.Text.Line(terminal.Label(terminal.Plain, ""), terminal.Faint.Of("and more, which the index lists"))
		}
	}
	for _, failed := range r.Failures {
		if err := s.fail(failed); err != nil {
			return nil, err
		}
	}
	return counts, nil
}
