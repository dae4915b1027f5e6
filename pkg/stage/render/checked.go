package render

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/publish/auditpage"
	"github.com/citekit/citekit/pkg/internal/publish/findings"
	"github.com/citekit/citekit/pkg/stream"
)

// checked is a document about what was checked, which needs the whole stream.
type checked struct {
	call   *command.Call
	review findings.Review
	write  func(*findings.Review, io.Writer) error
}

func newChecked(call *command.Call) *checked {
	write := map[command.Format]func(*findings.Review, io.Writer) error{
		command.Text:     func(r *findings.Review, _ io.Writer) error { return r.Print(call.Out.Text) },
		command.Markdown: (*findings.Review).WriteMarkdown,
		command.HTML:     auditpage.Write,
		command.CSV:      writeTable,
		command.SARIF:    (*findings.Review).WriteSARIF,
		command.GitHub:   (*findings.Review).WriteGitHub,
	}[call.Out.Format]
	return &checked{call, findings.Review{All: call.Flags.Bool("all")}, write}
}

func (c *checked) take(line stream.Line) error {
	c.review.Take(line)
	return nil
}

func (c *checked) finish() error {
	c.review.Broken = c.review.Broken || c.call.Broken()
	return c.write(&c.review, c.call.Out.Buffer)
}

func (c *checked) isJudged() bool { return c.review.IsAudit() || c.review.IsRefresh() }

func writeTable(r *findings.Review, w io.Writer) error {
	rows := r.Table()
	for _, row := range rows {
		for i, cell := range row {
			row[i] = inert(cell)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// eitherSheet has a row for each claim, quote or diagnostic, or else for each page.
type eitherSheet struct {
	*checked
	pages *sheet
}

func (e eitherSheet) take(line stream.Line) error {
	e.review.Take(line)
	return e.pages.take(line)
}

func (e eitherSheet) finish() error {
	if e.isJudged() || len(e.pages.rows) == 0 && e.review.Has(stream.TypeDiagnostic) {
		return e.checked.finish()
	}
	return e.pages.finish()
}

// eitherText shows an audit or a refresh by its problems, and any other run as
// it goes. Once a stream looks like the former, its lines are held back, to be
// shown after all if nothing came to be judged.
type eitherText struct {
	*checked
	run  document
	held []stream.Line
}

func (e *eitherText) take(line stream.Line) error {
	e.review.Take(line)
	if e.held == nil && !announcesJudging(line) {
		return e.run.take(line)
	}
	line = withoutBodies(line)
	line.Raw = bytes.Clone(line.Raw)
	e.held = append(e.held, line)
	return nil
}

func announcesJudging(line stream.Line) bool {
	if line.Type == stream.TypeRun {
		return slices.Contains([]string{"report", "refresh"}, lenient[stream.Run](line).Kind)
	}
	return slices.Contains([]stream.Type{stream.TypeReport, stream.TypeSupport, stream.TypeDrift}, line.Type)
}

func (e *eitherText) finish() error {
	if e.isJudged() {
		return e.checked.finish()
	}
	for _, line := range e.held {
		if err := e.run.take(line); err != nil {
			return err
		}
	}
	return e.run.finish()
}
