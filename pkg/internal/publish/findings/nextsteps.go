package findings

import (
	"slices"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// Step is something to do next, and the command for it, if there is one.
type Step struct{ Advice, Command string }

// Next says what to do about the items that fail.
func (r *Review) Next() []Step {
	var steps []Step
	if r.hasFailing(stream.TypeSupport) {
		steps = append(steps, Step{Advice: "mend each claim that fails, or its citation, and run again"})
	}
	if i := slices.IndexFunc(r.items, canAccept); i >= 0 {
		steps = append(steps, Step{"if you have read the source and the alarm is false", r.AcceptCommand(r.items[i])})
	}
	if r.hasFailing(stream.TypeDrift) {
		steps = append(steps, Step{"if a Finding still stands, quote the page as it is now", `cite note ID --finding "TEXT" --quote "TEXT"`})
	}
	return steps
}

func (r *Review) hasFailing(t stream.Type) bool {
	return slices.ContainsFunc(r.items, func(it terminal.Item) bool { return it.Type == t && it.Level == terminal.Failing })
}

func canAccept(it terminal.Item) bool {
	return it.Type == stream.TypeSupport && it.Level == terminal.Failing && it.File != "" && it.Line > 0 && it.Reason != "capture-altered"
}

// AcceptCommand returns the command that accepts a failing claim's alarm as
// false, or "" for any other item.
func (r *Review) AcceptCommand(it terminal.Item) string {
	if !canAccept(it) {
		return ""
	}
	place := it.Place()
	switch {
	case !r.sharesLine(it):
	case it.ID == place:
		place += ".1"
	case it.ID != "":
		place = it.ID
	}
	accept := "cite accept " + plain.ShellWord(place)
	if it.Transport == stream.TransportSupplied {
		accept += " --source " + plain.ShellWord(it.URL+"=FILE")
	}
	return accept + ` --reason "TEXT"`
}

// sharesLine reports whether another failing claim starts on the item's line.
func (r *Review) sharesLine(it terminal.Item) bool {
	return slices.ContainsFunc(r.items, func(other terminal.Item) bool {
		return other.Line == it.Line && other.File == it.File && other.ID != it.ID && canAccept(other)
	})
}
