package accept

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/stream"
)

// audited is what starts on one line. Its references are numbered after its claims.
type audited struct {
	supports   []*stream.Support
	references []*stream.Reference
}

// alarm is what a reviewer is about to accept.
type alarm struct {
	id, outcome, message string
	acceptance           stream.Acceptance
}

// choose returns the one claim or reference to accept.
func (a audited) choose(at claimRef) (alarm, *failure.Error) {
	claimFails := slices.ContainsFunc(a.supports, func(s *stream.Support) bool { return s.Fails })
	referenceFails := slices.ContainsFunc(a.references, func(r *stream.Reference) bool { return r.Fails })
	if len(a.references) > 0 && (at.nth > len(a.supports) || at.nth == 0 && (len(a.supports) == 0 || referenceFails && !claimFails)) {
		return a.chooseReference(at, referenceFails)
	}
	s, refusal := chooseAlarm(a.supports, at)
	if refusal != nil {
		return alarm{}, refusal
	}
	return alarm{s.ID, string(s.Outcome), s.Message, claims.AcceptanceOf(s)}, whyNotAcceptable(s)
}

func (a audited) chooseReference(at claimRef, anyFails bool) (alarm, *failure.Error) {
	var chosen *stream.Reference
	var choices []string
	for i, r := range a.references {
		if nth := len(a.supports) + i + 1; claims.IsReferenceFlagged(r) && (at.nth == nth || at.nth == 0 && r.Fails == anyFails) {
			chosen, choices = r, append(choices, fmt.Sprintf("%s:%d.%d is %q", at.file, at.line, nth, r.Key))
		}
	}
	place := fmt.Sprintf("%s:%d", at.file, at.line)
	switch {
	case chosen == nil:
		return alarm{}, failure.New("nothing-to-accept", "no such reference at %s raises an alarm", place)
	case len(choices) > 1:
		return alarm{}, failure.New("several-claims", "%d references of that line raise an alarm: %s", len(choices), strings.Join(choices, "; ")).
			WithRemedy("name one of them")
	}
	return alarm{place, string(chosen.Outcome), chosen.Message, claims.AcceptanceOfReference(chosen)}, nil
}
