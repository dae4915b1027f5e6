package mcp

import (
	"cmp"
	"slices"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/citedwork"
	"github.com/citekit/citekit/pkg/stream"
)

type reference struct {
	Key         untrusted   `json:"key"`
	Line        int         `json:"line,omitempty"`
	Cited       untrusted   `json:"cited"`
	Outcome     string      `json:"outcome" jsonschema:"mismatch, not-found or unverifiable; or verified, with a fault."`
	Fails       bool        `json:"fails"`
	Message     untrusted   `json:"message,omitempty"`
	Found       untrusted   `json:"found,omitempty" jsonschema:"The work as an index has it."`
	Corrections []untrusted `json:"corrections,omitempty"`
	Faults      []problem   `json:"faults,omitempty"`
}

// referencesOf returns the references that need a look, the worst first.
func referencesOf(t transcript) (shown []reference) {
	var items []terminal.Item
	for _, r := range recordsOf[stream.Reference](t) {
		if it := terminal.ReferenceItem(r); it.Level <= terminal.Doubtful && !citedwork.IsLinkOnly(&r) {
			items = append(items, it)
		}
	}
	slices.SortStableFunc(items, func(a, b terminal.Item) int { return cmp.Compare(a.Level, b.Level) })
	for _, it := range items {
		r := reference{
			Key: untrusted(it.ID), Line: it.Line, Cited: untrusted(it.Text.String()), Outcome: it.Outcome, Fails: it.Level == terminal.Failing,
			Message: untrusted(it.Message), Found: untrusted(it.Passage.String()),
		}
		for _, correction := range it.Corrections {
			r.Corrections = append(r.Corrections, untrusted(correction))
		}
		for _, fault := range it.Faults {
			r.Faults = append(r.Faults, problem{URL: link(fault.URL), Reason: fault.Reason})
		}
		shown = append(shown, r)
	}
	return shown
}
