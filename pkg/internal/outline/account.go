package outline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/journal"
	"github.com/citekit/citekit/pkg/internal/typeset"
	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

// TimeLayout is how the start of a run is shown.
const TimeLayout = "2006-01-02 15:04:05 UTC"

func start(_ *Node, s journal.Start) typeset.Text {
	return typeset.In(view.Plain, "cite "+s.Name).Word(view.Faint, s.At.UTC().Format(TimeLayout))
}

func stage(_ *Node, s journal.Stage) typeset.Text {
	text := typeset.In(view.Faint, fmt.Sprintf("%s: %.2f s at work", s.Name, max(s.Seconds-s.Waited, 0)))
	if s.Exit != 0 {
		text = text.Add(view.Plain, fmt.Sprint(", exit ", s.Exit))
	}
	return text
}

func end(_ *Node, e journal.End) typeset.Text {
	return typeset.In(view.Plain, fmt.Sprintf("exit %d after %.1f s", e.Exit, e.Seconds))
}

func run(_ *Node, r stream.Run) typeset.Text {
	text := typeset.In(view.Bold, cmp.Or(r.Topic, r.Kind))
	if r.Budget != nil {
		text = text.Word(view.Faint, "(at most "+view.Count(*r.Budget, "page")+")")
	}
	return text
}

func estimate(_ *Node, e stream.Estimate) typeset.Text {
	return typeset.In(view.Plain, "at most "+view.Count(e.Pages, "page")+" from "+view.Count(e.Searches, "search")).
		Word(view.Faint, captioned("at", strings.Join(e.Providers, ", ")))
}

func note(_ *Node, n stream.Note) typeset.Text {
	return change(typeset.In(view.Bold, n.ID), n.Cells, n.Intent, n.Candidate).Line(view.Plain, strings.Join(n.Quotes, "\n"))
}

func row(_ *Node, r stream.Row) typeset.Text {
	return change(typeset.In(view.Bold, r.ID).Word(view.Faint, "in "+r.File), r.Cells, r.Intent, r.Candidate)
}

func change(text typeset.Text, cells map[string]string, intent string, candidate *stream.Candidate) typeset.Text {
	for _, column := range slices.Sorted(maps.Keys(cells)) {
		if cells[column] != "" && column != "id" {
			text = text.Line(view.Faint, column+":").Word(view.Plain, cells[column])
		}
	}
	if candidate != nil {
		text = text.Line(view.Plain, candidate.Title).Line(view.Faint, candidate.URL)
	}
	return text.Line(view.Plain, intent)
}

func report(_ *Node, r stream.Report) typeset.Text {
	return typeset.In(view.Bold, r.File).Word(view.Faint, "("+view.Count(r.Sentences, "sentence")+")").Line(view.Plain, r.Title)
}

func claim(_ *Node, c stream.Claim) typeset.Text {
	return typeset.In(view.Bold, view.Item{File: c.File, Line: c.Line, ID: c.ID}.Place()).Word(view.Plain, c.Text).
		Line(view.Faint, strings.Join(c.URLs, "\n")).Line(typeset.Doubt, captioned("no source for", strings.Join(c.Markers, " ")))
}

func support(_ *Node, s stream.Support) typeset.Text { return finding(view.SupportItem(s), "") }

func drift(_ *Node, d stream.Drift) typeset.Text { return finding(view.DriftItem(d), d.ID) }

func diagnostic(_ *Node, d stream.Diagnostic) typeset.Text {
	it := view.DiagnosticItem(d)
	return finding(it, it.Rule)
}

func finding(it view.Item, name string) typeset.Text {
	text := typeset.In(view.Bold, it.Place())
	if name != it.Place() {
		text = text.Word(view.Faint, name)
	}
	if len(text) > 0 && it.Why() != "" {
		text = text.Add(view.Faint, ":")
	}
	text = text.Word(view.Plain, it.Why())
	for _, detail := range it.Details() {
		text = text.Line(view.Faint, detail.Label+": ")
		for _, piece := range detail.Text {
			if piece.Differs {
				text = text.Add(view.Bold, view.OpenMark+piece.Text+view.CloseMark)
			} else {
				text = text.Add(view.Plain, piece.Text)
			}
		}
	}
	return text.Line(view.Plain, captioned("hint:", it.Remedy))
}

func verdict(_ *Node, v stream.Verdict) typeset.Text {
	return typeset.In(view.Plain, strings.Join(view.Tally(v), "\n"))
}
