package plan

import (
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// skipRedacted names the pages that a refresh leaves out since their newest capture was redacted.
func (p *planner) skipRedacted(snapshot *corpus.Snapshot) error {
	for _, entry := range snapshot.Ledger.Entries {
		if entry.Op != ledger.Redact {
			continue
		}
		if key := urls.Key(entry.URL); snapshot.Index().Barred(key) == entry && snapshot.Index().At(key) == nil {
			skip := stream.Skip{Stage: p.call.Stage, Reason: ledger.ReasonRedacted, URL: entry.URL, Message: entry.RedactionNotice()}
			if err := p.call.Out.Write(skip); err != nil {
				return err
			}
		}
	}
	return nil
}
