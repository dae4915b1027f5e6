package settings

import "github.com/citekit/citekit/pkg/internal/sys/failure"

// MayCollect returns nil, or on a builder's machine the refusal to do something
// such as "search".
func (p *Policy) MayCollect(action string) *failure.Error {
	if p.Role != Builder {
		return nil
	}
	return failure.New("builder-role", "this machine's role is builder, so it does not %s", action).
		WithRemedy("ask a collector with cite request add; or to make this one a collector: unset CITE_ROLE; cite config unset role")
}
