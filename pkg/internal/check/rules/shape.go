package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

var corpusShape = &Check{
	Name:     "corpus-shape",
	Doc:      "The project's files can be read and are well formed, and the files that they refer to exist.",
	PassRule: "shape",
	examined: func(s *checkInput) (int, string) {
		rows := 0
		for _, t := range s.tables() {
			rows += len(t.Rows)
		}
		return rows + len(s.Captures), fmt.Sprintf("%s and %s well formed", plain.Count(len(s.Captures), "capture"), plain.Count(rows, "table row"))
	},
	Rules: []*Rule{
		{
			Name:     "plan-unparsed",
			Severity: stream.Fail,
			Doc:      "plan.json is not one JSON object, or has a key twice.",
			Remedy:   "mend the JSON",
			run:      reportBrokenPlan,
		},
		kitUnparsed,
		{
			Name:     "table-unreadable",
			Severity: stream.Fail,
			Doc:      "The file of a table cannot be read, or its header is not the expected one. Its rows would go unchecked.",
			Remedy:   "restore the file and its header, and save it as UTF-8",
			run:      reportUnreadableTables,
		},
		{
			Name:     "table-conflict",
			Severity: stream.Fail,
			Doc:      "A table's file has one of git's conflict markers, outside a code fence.",
			Remedy:   "finish the merge: run cite merge if you have not, then keep one side and delete the markers",
			run: func(p *pass) {
				for _, t := range p.tables() {
					if line := textfile.ConflictLine(slices.Values(t.Lines())); line > 0 {
						p.reportf(t.File, line, "git left a merge conflict in the file")
					}
				}
			},
		},
		{
			Name:     "raw-dangling",
			Severity: stream.Fail,
			Doc:      "The Raw cell of an evidence row names a file that does not exist.",
			Remedy:   "mend the path, or restore the file from git or a backup",
			run: eachRow(func(p *pass, e *evidence) {
				if e.Get(table.Raw) != "" && e.capture.isMissing() {
					p.rowf(e.Row, "names %s, which is not there", e.capture.path)
				}
			}),
		},
		{
			Name:     "raw-outside",
			Severity: stream.Fail,
			Doc:      "The Raw cell of an evidence row names a file outside the project. citekit does not read that file.",
			Remedy:   "collect the document, so that the corpus holds it: cite collect PATH",
			run: eachRow(func(p *pass, e *evidence) {
				if e.Get(table.Raw) != "" && e.capture.isOutside() {
					p.rowf(e.Row, "names %s, which is outside the project", e.capture.path)
				}
			}),
		},
		{
			Name:     "capture-outside",
			Severity: stream.Fail,
			Doc:      "A file in research/raw is a symbolic link to somewhere outside that folder.",
			Remedy:   "put the file itself in place of the link",
			run: func(p *pass) {
				for _, listed := range p.Captures {
					if listed.LinksOutside {
						p.reportf(listed.Path, 0, "the capture is a link out of %s", project.Raw)
					}
				}
			},
		},
		{
			Name:     "capture-too-large",
			Severity: stream.Fail,
			Doc:      "A capture is over 10 MiB.",
			Remedy:   "move the file out of research/raw",
			run: eachRawFile(func(p *pass, file *captureFile) {
				if errors.Is(file.err, corpus.ErrTooLarge) {
					p.reportf(file.path, 0, "the capture is over %d MiB", capture.MaxBytes>>20)
				}
			}),
		},
		{
			Name:     "capture-unreadable",
			Severity: stream.Fail,
			Doc:      "A file in research/raw cannot be read, or is a device or a FIFO.",
			Remedy:   "mend the file's permissions, or restore it from git or a backup",
			run: eachRawFile(func(p *pass, file *captureFile) {
				if file.err != nil && !errors.Is(file.err, corpus.ErrTooLarge) {
					p.reportf(file.path, 0, "the capture cannot be read: %v", withoutPath(file.err))
				}
			}),
		},
		{
			Name:     "raw-missing",
			Severity: stream.Fail,
			Doc:      "There is no research/raw folder.",
			Remedy:   "restore the folder, or run cite init to make an empty one",
			run: func(p *pass) {
				if err := p.Errors[project.Raw]; err != nil {
					p.reportf(project.Raw, 0, "the folder cannot be read: %v", withoutPath(err))
				}
			},
		},
		{
			Name:     "table-column",
			Severity: stream.Warn,
			Doc:      "A table's header lacks a column, or misspells it, so that column reads as blank.",
			Remedy:   "mend the header",
			run: func(p *pass) {
				for _, t := range p.tables() {
					for _, why := range t.AbsentColumns() {
						p.reportf(t.File, t.HeaderLine, "%s", why).Remedy = t.HeaderRemedy()
					}
				}
			},
		},
		{
			Name:     "table-arity",
			Severity: stream.Warn,
			Doc:      "A table row has more or fewer cells than its header.",
			Remedy:   `write a bar inside a cell as \|`,
			run: func(p *pass) {
				for _, t := range p.tables() {
					for _, row := range t.Rows {
						if row.Width != t.Width {
							p.rowf(row, "has %s, and the header %d", plain.Count(row.Width, "cell"), t.Width)
						}
					}
				}
			},
		},
		{
			Name:     "capture-no-url",
			Severity: stream.Warn,
			Doc:      "A file in research/raw has no url in its front matter, the block of fields at its top.",
			Remedy:   "move the file out of research/raw, and collect it: cite collect PATH",
			run: eachRawFile(func(p *pass, file *captureFile) {
				if file.err == nil && file.frontMatter.URL == "" {
					p.reportf(file.path, 1, "the capture does not say what page it is of")
				}
			}),
		},
		{
			Name:     "ledger-unparsed",
			Severity: stream.Warn,
			Doc:      "A line of the ledger is not a JSON object.",
			Remedy:   restoreLedgerRemedy,
			run:      reportUnparsed,
		},
		{
			Name:     "source-unnamed",
			Severity: stream.Warn,
			Doc:      "A file in research/raw/originals is in no ledger entry, so nothing shows where it came from.",
			Remedy:   "delete the file",
			run: func(p *pass) {
				named := map[string]bool{}
				for _, entry := range p.Ledger.Entries {
					named[entry.Source] = true
				}
				for _, original := range p.Originals {
					if !named[original.Path] {
						p.reportf(original.Path, 0, "no entry names this original")
					}
				}
			},
		},
	},
}

var kitUnparsed = &Rule{
	Name:     "kit-unparsed",
	Severity: stream.Fail,
	Doc:      "kit.json is not one JSON object, has a key twice, or has a wrong value or a misspelt key.",
	Remedy:   "mend the JSON",
	run: func(p *pass) {
		for _, problem := range p.policyProblems {
			p.reportf(project.Kit, problem.Line, "%s", problem.Message)
		}
	},
}

func (s *checkInput) tables() []*table.Table {
	return []*table.Table{s.Discovery, s.Evidence, s.Sources, s.Map}
}

func eachRawFile(judge func(*pass, *captureFile)) func(*pass) {
	return func(p *pass) {
		for _, listed := range p.Captures {
			if !listed.LinksOutside {
				judge(p, p.captureAt(listed.Path))
			}
		}
	}
}

func reportBrokenPlan(p *pass) {
	const name, largestJSON = project.Plan, 256 << 20
	text, err := corpus.ReadFile(p.Tree, name, largestJSON)
	if errors.Is(err, fs.ErrNotExist) {
		return
	} else if err != nil {
		p.reportf(name, 0, "the file cannot be read: %v", withoutPath(err))
		return
	}
	_, problems := textfile.JSONObject([]byte(text))
	for _, problem := range problems {
		p.reportf(name, problem.Line, "%s", problem.Message)
	}
}

func reportUnreadableTables(p *pass) {
	for _, t := range p.tables() {
		if err := p.Errors[t.File]; err != nil && !p.Missing(t.File) {
			p.reportf(t.File, 0, "the file cannot be read: %v", withoutPath(err))
		}
		if problem := t.Problem(); problem != nil {
			p.reportf(t.File, problem.Line, "%s", problem.Message)
		} else if i := slices.IndexFunc(t.Lines(), table.IsSeparator); t.HeaderLine == 0 && i >= 0 {
			p.reportf(t.File, i+1, "the table's lines do not start with |")
		}
	}
}
