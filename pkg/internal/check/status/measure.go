package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/stream"
)

// Measure counts how many things of a kind hold. It is no grade: it is a count
// of a total, and a total of none has no share.
type Measure struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Count int    `json:"count"`
	Total int    `json:"total"`
	// Share is Count over Total. It is null when there was nothing to measure.
	Share *float64 `json:"share"`
	// Lacking names the rows that keep Count below Total.
	Lacking []string `json:"lacking"`
}

// RecordType lets a measure be written to a stream.
func (Measure) RecordType() stream.Type { return "measure" }

// Result gives the count for people. It rounds down, so only all is 100%.
func (m Measure) Result() string {
	if m.Total == 0 {
		return "nothing to measure"
	}
	return fmt.Sprintf("%d of %d (%d%%)", m.Count, m.Total, 100*m.Count/m.Total)
}

// Shortfall names the first few rows that are lacking.
func (m Measure) Shortfall() string {
	const most = 8
	if more := len(m.Lacking) - most; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(m.Lacking[:most], ", "), more)
	}
	return strings.Join(m.Lacking, ", ")
}

func (m *Measure) add(id string, holds bool) {
	m.Total++
	if holds {
		m.Count++
	} else if n := len(m.Lacking); n == 0 || m.Lacking[n-1] != id {
		m.Lacking = append(m.Lacking, id)
	}
	m.Share = new(float64(m.Count) / float64(m.Total))
}

func newMeasure(name, label string) Measure {
	return Measure{Name: name, Label: label, Lacking: []string{}}
}

// Measures returns the measures of the research.
func Measures(r *Research) []Measure {
	intact := intactRows(r)
	return []Measure{links(r, intact), quotes(r, intact), fullCaptures(r, intact), primaryClosures(r, intact), independentClosures(r, intact)}
}

// evidenceByID is a set of evidence rows.
type evidenceByID map[string]rules.EvidenceFacts

func (r evidenceByID) has(id string) bool { return r[id].ID != "" }

// Intact returns a test of whether the evidence row with an id has its capture
// as the ledger recorded it.
func Intact(r *Research) func(id string) bool { return intactRows(r).has }

// intactRows returns the rows whose capture is as a sound entry of the ledger
// recorded it. No other row counts toward anything.
func intactRows(r *Research) evidenceByID {
	entries := make(map[int]*ledger.Entry, len(r.Ledger.Entries))
	for _, entry := range r.Ledger.Entries {
		entries[entry.Seq] = entry
	}
	intact := evidenceByID{}
	for _, e := range r.Facts.Evidence {
		if entry := entries[e.Seq]; entry != nil && e.SHA256 != "" && entry.BodySHA256 == e.SHA256 && entry.Hash == ledger.Hash(entry.Text) {
			intact[e.ID] = e
		}
	}
	return intact
}

func links(r *Research, intact evidenceByID) Measure {
	m := newMeasure("links-intact", "links intact")
	for _, u := range r.Facts.Unknowns {
		for _, id := range slices.Concat(u.Cites, u.Dangling) {
			m.add(u.ID+" to "+id, intact.has(id))
		}
	}
	return m
}

func quotes(r *Research, intact evidenceByID) Measure {
	m := newMeasure("quotes-found", "quotes found")
	for _, e := range r.Facts.Evidence {
		for _, q := range e.Quotes {
			m.add(e.ID, q.Found && intact.has(e.ID))
		}
	}
	return m
}

func fullCaptures(r *Research, intact evidenceByID) Measure {
	m := newMeasure("full-captures", "full captures")
	for _, e := range r.Facts.Evidence {
		if e.Cited || e.SupersededBy == "" {
			m.add(e.ID, intact.has(e.ID) && strings.EqualFold(e.Completeness, string(stream.Full)))
		}
	}
	return m
}

func primaryClosures(r *Research, intact evidenceByID) Measure {
	isPrimary := func(id string) bool { return intact[id].SourceType == string(stream.Primary) }
	return closures(r, newMeasure("closures-primary", "closures on a primary source"), func(u rules.UnknownFacts) bool {
		return slices.ContainsFunc(u.Cites, isPrimary)
	})
}

// independentClosures counts the closed unknowns that the corroboration check
// found to have independent sources.
func independentClosures(r *Research, intact evidenceByID) Measure {
	independent := map[string]bool{}
	for _, d := range r.Diagnostics {
		if d.Check == "corroboration" && (d.Rule == "independent" || d.Rule == "single-witness-stale") {
			independent[d.ID] = true
		}
	}
	return closures(r, newMeasure("closures-independent", "closures on independent sources"), func(u rules.UnknownFacts) bool {
		return independent[u.ID] && !slices.ContainsFunc(u.Cites, func(id string) bool { return !intact.has(id) })
	})
}

func closures(r *Research, m Measure, holds func(rules.UnknownFacts) bool) Measure {
	for _, u := range r.Facts.Unknowns {
		if u.Status == table.Closed {
			m.add(u.ID, holds(u))
		}
	}
	return m
}
