package draft

import (
	"context"
	"sync"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/internal/model/claimmodel"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// A judgeFunc judges claims as the audit of the report will.
type judgeFunc func([]*stream.Claim) ([]claims.Judged, error)

// newJudge returns the judge of a draft's sentences. It opens the entailment model
// at the first of them. If that cannot be had, the audit that follows says so.
func newJudge(ctx context.Context, root string, s *settings.Values) judgeFunc {
	open := sync.OnceValues(func() (library *claims.Library, err error) {
		library = claims.NewLibrary(root)
		library.Model, _, err = claimmodel.Open(ctx, s)
		return library, err
	})
	return func(cited []*stream.Claim) ([]claims.Judged, error) {
		if len(cited) == 0 {
			return nil, nil
		}
		library, err := open()
		if err != nil {
			return nil, err
		}
		return library.Judge(ctx, cited)
	}
}
