package pack

import (
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/seal"
	"github.com/citekit/citekit/pkg/internal/publish/withhold"
)

// SealerOf returns the key whose seal covers the whole of a project as it is now, or "".
func SealerOf(s *corpus.Snapshot) string {
	c, err := readCheckpoint(s.Tree, project.Checkpoint)
	if err != nil || c.Size != len(s.Ledger.Entries) || !c.Covers(s.Ledger.Entries) {
		return ""
	}
	if changed, err := c.ChangedParts(s.Tree, s.Ledger.Entries); err != nil || len(changed) > 0 {
		return ""
	}
	return c.Key
}

// Through returns what a view of the contents shows. The view changes sealed files,
// so given the key of a seal that held, it gets a seal of the same ledger.
func (c *Contents) Through(view *withhold.View, key *keyring.Own) (*Contents, error) {
	shown := &Contents{Names: view.Filter(c.Names), tree: view}
	if key == nil {
		return shown, nil
	}
	entries := corpus.Read(shown).Ledger.Entries
	files, err := seal.HashFiles(shown, entries)
	if err != nil {
		return nil, err
	}
	checkpoint, err := seal.Sign(entries, files, key, key.Public)
	view.Replace(project.Checkpoint, string(checkpoint))
	return shown, err
}
