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

// findingsDocument is a document about what was checked, which needs the whole stream.
type findingsDocument struct {
	call   *command.Call
	review findings.Review
	write  func(*findings.Review, io.Writer) error
}

func newFindingsDocument(call *command.Call) *findingsDocument {
	write := map[command.Format]func(*findings.Review, io.Writer) error{
		command.Text:     func(r *findings.Review, _ io.Writer) error { return r.Print(call.Out.Text) },
		command.Markdown: (*findings.Review).WriteMarkdown,
		command.HTML:     auditpage.Write,
		command.CSV:      writeTable,
		command.SARIF:    (*findings.Review).WriteSARIF,
		command.GitHub:   (*findings.Review).WriteGitHub,
	}[call.Out.Format]
	return &findingsDocument{call, findings.Review{All: call.Flags.Bool("all")}, write}
}

func (c *findingsDocument) take(line stream.Line) error {
	c.review.Take(line)
	return nil
}

func (c *findingsDocument) finish() error {
	c.review.Broken = c.review.Broken || c.call.Broken()
	return c.write(&c.review, c.call.Out.Buffer)
}

func (c *findingsDocument) isJudged() bool { return c.review.IsAudit() || c.review.IsRefresh() }

func writeTable(r *findings.Review, w io.Writer) error {
	rows := r.Table()
	for _, row := range rows {
		for i, cell := range row {
			row[i] = escapeFormula(cell)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// findingsOrPagesCSV has a row for each claim, quote or diagnostic, or else for each page.
type findingsOrPagesCSV struct {
	*findingsDocument
	pages *pageCSV
}

func (e findingsOrPagesCSV) take(line stream.Line) error {
	e.review.Take(line)
	return e.pages.take(line)
}

func (e findingsOrPagesCSV) finish() error {
	if e.isJudged() || len(e.pages.rows) == 0 && e.review.Has(stream.TypeDiagnostic) {
		return e.findingsDocument.finish()
	}
	return e.pages.finish()
}

// findingsOrSummary shows an audit or a refresh by its problems, and any other run as
// it goes. Once a stream looks like the former, its lines are held back, to be
// shown after all if nothing came to be judged.
type findingsOrSummary struct {
	*findingsDocument
	run  document
	held []stream.Line
}

func (e *findingsOrSummary) take(line stream.Line) error {
	e.review.Take(line)
	if e.held == nil && !startsAuditOrRefresh(line) {
		return e.run.take(line)
	}
	line = withoutBodies(line)
	line.Raw = bytes.Clone(line.Raw)
	e.held = append(e.held, line)
	return nil
}

func startsAuditOrRefresh(line stream.Line) bool {
	if line.Type == stream.TypeRun {
		return slices.Contains([]string{"report", "refresh"}, decodeLeniently[stream.Run](line).Kind)
	}
	return slices.Contains([]stream.Type{stream.TypeReport, stream.TypeSupport, stream.TypeDrift}, line.Type)
}

func (e *findingsOrSummary) finish() error {
	if e.isJudged() {
		return e.findingsDocument.finish()
	}
	for _, line := range e.held {
		if err := e.run.take(line); err != nil {
			return err
		}
	}
	return e.run.finish()
}
