package scholar

import (
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// Indexes looks references up in the scholarly indexes.
type Indexes struct{}

// NewIndexes returns the indexes that the settings name.
func NewIndexes(*settings.Values) (*Indexes, error) { return &Indexes{}, nil }

// LookUp returns the references in order, each with its outcome. It calls progress after each.
func (x *Indexes) LookUp(_ context.Context, refs []stream.Reference, progress func()) []stream.Reference {
	refs = slices.Clone(refs)
	for i := range refs {
		refs[i].Outcome, refs[i].Reason = stream.ReferenceUnverifiable, "not-looked-up"
		progress()
	}
	return refs
}
