package rules

import (
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

var citesRetiredRow = &Rule{
	Name:     "cites-retired-row",
	Severity: stream.Warn,
	Since:    2,
	Doc:      "An unknown cites a local file that has since been deleted or renamed.",
	Remedy:   "cite the document that replaces it; or put the file back, and ingest its folder again",
	run: eachCitation(anyStatus, func(p *pass, u *unknown, e *evidence) {
		if entry := p.retirementOf(e); entry != nil {
			p.rowf(u.Row, "cites %s, which was retired on %s: %s has been deleted or renamed", e.ID(), ledger.Day(entry.At), entry.URL)
		}
	}),
}

// retirementOf returns the entry that retired a row's file, or nil.
func (s *checkInput) retirementOf(e *evidence) *ledger.Entry {
	if url := e.Get(table.URL); urls.IsFile(url) {
		return s.Index().Retired(url)
	}
	return nil
}
