package draft

import (
	"context"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/stream"
)

// quotable returns the excerpts that an audit of the report will find grounded.
// A hit may be stale or forged, and an audit misreads a few true quotations.
func (m *reportInput) quotable(ctx context.Context, excerpts []excerpt) (kept []*quotation, err error) {
	var (
		tried  []*quotation
		quoted []*stream.Claim
		owners []*quotation
	)
	for _, e := range excerpts {
		e.skipReason = unquotable
		for _, q := range e.forms() {
			read, err := m.parseClaims(ctx, q.Markdown())
			if err != nil {
				return nil, err
			}
			if len(read.Claims) == 0 || read.Sentences > len(read.Claims) {
				continue
			}
			tried = append(tried, q)
			for i := range read.Claims {
				quoted, owners = append(quoted, &read.Claims[i]), append(owners, q)
			}
		}
	}
	judged, err := claims.NewLibrary(m.root).Judge(ctx, quoted) // words settle a quotation
	for i, j := range judged {
		if j.Outcome != stream.Grounded || len(j.Faults) > 0 || len(j.URLs) != 1 {
			tried = slices.DeleteFunc(tried, func(q *quotation) bool { return q == owners[i] })
		}
	}
	for _, q := range tried {
		if q.skipReason == unquotable { // its first form that holds
			kept, q.skipReason = append(kept, q), ""
		}
	}
	return kept, err
}
