package dossier

import (
	"cmp"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/stream"
)

// objection is a failure or a warning, with the row on the page that it concerns.
type objection struct {
	stream.Diagnostic
	Row link
}

// Predicate is the message without the row's id at its start, where a link stands for it.
func (o objection) Predicate() string { return strings.TrimPrefix(o.Message, o.Row.ID+" ") }

func newObjections(r *status.Research) []objection {
	// A row is found by its place, or else by its id alone.
	rows := map[rules.Place]link{}
	add := func(p rules.Place, anchor string) {
		rows[rules.Place{File: p.File, Line: p.Line}], rows[rules.Place{ID: p.ID}] = link{p.ID, anchor}, link{p.ID, anchor}
	}
	for _, s := range r.Facts.Map {
		add(s.Place, subtopicAnchor(s.ID))
	}
	for _, u := range r.Facts.Unknowns {
		add(u.Place, u.ID)
	}
	for _, e := range r.Facts.Evidence {
		add(e.Place, e.ID)
	}
	var objections []objection
	for _, d := range r.Objections() {
		objections = append(objections, objection{d, cmp.Or(rows[rules.Place{File: d.File, Line: d.Line}], rows[rules.Place{ID: d.ID}])})
	}
	return objections
}

func groupByRow(objections []objection) map[string][]objection {
	groups := map[string][]objection{}
	for _, o := range objections {
		groups[o.Row.ID] = append(groups[o.Row.ID], o)
	}
	return groups
}

// objectionGroup is what one rule found. All but the first few are folded away,
// so that a rule which objects to every row does not bury the others.
type objectionGroup struct{ First, More []objection }

func groupByRule(objections []objection) []*objectionGroup {
	const unfolded = 3
	var groups []*objectionGroup
	byRule := map[[3]string]*objectionGroup{}
	for _, o := range objections {
		rule := [3]string{string(o.Severity), o.Check, o.Rule}
		switch group := byRule[rule]; {
		case group == nil:
			byRule[rule] = &objectionGroup{First: []objection{o}}
			groups = append(groups, byRule[rule])
		case len(group.First) < unfolded:
			group.First = append(group.First, o)
		default:
			group.More = append(group.More, o)
		}
	}
	return groups
}
