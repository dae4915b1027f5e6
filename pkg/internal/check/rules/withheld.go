package rules

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	ruleWithheld        = "capture-withheld"
	askForPrivateRemedy = "ask its owner for a copy made with --include-private"
)

var captureWithheld = &Rule{
	Name:     ruleWithheld,
	Severity: stream.Warn,
	Doc:      "A private page was left out of a package, a dossier or a WARC file, so this copy of the research does not show what it said. It stays a warning under --strict.",
	Remedy:   askForPrivateRemedy,
	run: func(p *pass) {
		for _, name := range slices.Sorted(maps.Keys(p.removed)) {
			if e := p.removed[name]; isWithheld(e) && name == e.Raw {
				p.reportf(project.Ledger, e.Line, "%s is a private page, and its text was left out", e.ID).ID = e.ID
			}
		}
	},
}

var citesWithheld = &Rule{
	Name:     "cites-withheld",
	Severity: stream.Fail,
	Doc:      "A CLOSED unknown cites a private page that was left out, so its evidence cannot be checked in this copy.",
	Remedy:   askForPrivateRemedy,
	run: eachCitation(table.Closed, func(p *pass, u *unknown, e *evidence) {
		if isWithheld(p.redactionOf(e)) {
			p.rowf(u.Row, "cites %s, a private page that was left out", e.ID())
		}
	}),
}

// isWithheld tells an entry of [RemovedFiles] that is a private fetch from a redaction.
func isWithheld(removal *ledger.Entry) bool { return removal != nil && removal.Op == ledger.Scrape }

// RemovedFiles returns the files that are absent on purpose: each redacted one with
// its redaction, and each withheld one with its fetch. Only a page that the ledger
// marks private can be withheld, so the list cannot excuse other losses.
func RemovedFiles(s *corpus.Snapshot) map[string]*ledger.Entry {
	const largest = 64 << 20
	removed := s.Ledger.Removed()
	list, _ := corpus.ReadFile(s.Tree, project.Withheld, largest) // only a package has one
	if list == "" {
		return removed
	}
	listed := map[string]bool{}
	for line := range strings.Lines(list) {
		listed[strings.TrimSpace(line)] = true
	}
	withheld := map[string]*ledger.Entry{}
	for _, e := range s.Ledger.Entries {
		if e.Op != ledger.Scrape || !e.Private || !listed[e.Raw] {
			continue
		}
		for _, name := range []string{e.Raw, e.Source} {
			if _, err := corpus.ReadFile(s.Tree, name, 0); name != "" && errors.Is(err, fs.ErrNotExist) {
				withheld[name] = e
			}
		}
	}
	for _, e := range s.Ledger.Entries {
		if e.Op == ledger.Scrape && !e.Private && removed[e.Raw] == nil {
			delete(withheld, e.Source)
		}
	}
	maps.Copy(withheld, removed)
	return withheld
}
