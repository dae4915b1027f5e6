package rules

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/stream"
)

// errRedacted keeps a redacted capture from backing anything, even if its file is back.
var errRedacted = errors.New("it was redacted")

var captureRedacted = &Rule{
	Name:     ledger.ReasonRedacted,
	Severity: stream.Warn,
	Doc:      "A capture was removed by cite redact, so the corpus no longer shows what that page said. It stays a warning under --strict.",
	run: func(p *pass) {
		for _, entry := range p.Ledger.Entries {
			if entry.Op == ledger.Redact {
				p.reportf(project.Ledger, entry.Line, "%s", entry.RedactionNotice()).ID = entry.ID
			}
		}
	},
}

// isRedactionNotice reports whether d is the warning that a capture was redacted
// or withheld. It is never made a failure: a redaction cannot be undone, so the project would
// fail for ever.
func isRedactionNotice(d stream.Diagnostic) bool {
	return (d.Rule == ledger.ReasonRedacted || d.Rule == ruleWithheld) && d.Severity == stream.Warn
}

var redactedPresent = &Rule{
	Name:     "redacted-present",
	Severity: stream.Fail,
	Doc:      "A redacted capture or its original is still on disk. Either the file was restored, or cite redact was interrupted.",
	Remedy:   "run cite redact again",
	run: func(p *pass) {
		for _, name := range slices.Sorted(maps.Keys(p.removed)) {
			if _, err := corpus.ReadFile(p.Tree, name, 0); !errors.Is(err, fs.ErrNotExist) {
				id := p.removed[name].ID
				d := p.reportf(name, 0, "%s was redacted, but this file of it is here", id)
				d.ID, d.Remedy = id, "remove it: cite redact "+id+" --reason again"
			}
		}
	},
}

var citesRedacted = &Rule{
	Name:     "cites-redacted",
	Severity: stream.Fail,
	Doc:      "A CLOSED unknown cites a row whose capture was redacted.",
	Remedy:   "close it on other evidence, or reopen it: cite note ID --status OPEN",
	run: eachCitation(table.Closed, func(p *pass, u *unknown, e *evidence) {
		if removal := p.redactionOf(e); removal != nil && !isWithheld(removal) {
			p.rowf(u.Row, "cites %s, which was redacted", e.ID())
		}
	}),
}

func (s *checkInput) redactionOf(e *evidence) *ledger.Entry {
	if e.capture == nil {
		return nil
	}
	return s.removed[e.capture.path]
}
