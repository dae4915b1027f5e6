package outline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/citekit/citekit/pkg/internal/journal"
	"github.com/citekit/citekit/pkg/internal/typeset"
	"github.com/citekit/citekit/pkg/internal/usage"
	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	unreadable = "unreadable"
	unknown    = "unknown"
)

var styles = map[string]view.Style{
	"query": view.Cyan, "hit": view.Cyan, "target": view.Cyan, "claim": view.Cyan, "note": view.Cyan,
	"captured": view.Green, "fetched": view.Green, "noted": view.Green, "grounded": view.Green, "holds": view.Green,
	"pass": view.Green, "PASS": view.Green, "done": view.Green,
	"warn": typeset.Doubt, "weak": typeset.Doubt, "unverifiable": typeset.Doubt, "unreachable": typeset.Doubt,
	"unfinished": typeset.Doubt, "interrupted": typeset.Doubt, "empty": typeset.Doubt, unknown: typeset.Doubt,
	"failed": view.Red, "fail": view.Red, "FAIL": view.Red, "ungrounded": view.Red, "unresolved": view.Red,
	"changed": view.Red, "gone": view.Red, "broken": view.Red, unreadable: view.Red,
	"skipped": view.Faint, "searched": view.Faint, "stage": view.Faint,
	"start": view.Bold, "run": view.Bold, "report": view.Bold, "estimate": view.Bold,
}

// Styled returns a label in the colour of its kind.
func Styled(label string) view.Span { return view.Span{Style: styles[label], Text: label} }

// Label says in a word what the node is. It costs far less than [Node.Entry].
func (n *Node) Label() string {
	label := cmp.Or(n.absence, n.recordLabel())
	if _, known := styles[label]; !known {
		return unknown
	}
	return label
}

func (n *Node) recordLabel() string {
	switch t := n.Line.Type; t {
	case stream.TypeCapture:
		return "captured"
	case stream.TypePage:
		return "fetched"
	case stream.TypeSkip:
		return "skipped"
	case stream.TypeFailure:
		return "failed"
	case stream.TypeRow:
		return "noted"
	case journal.TypeSearch:
		return "searched"
	case stream.TypeSupport, stream.TypeDrift:
		return n.field("outcome").Str
	case stream.TypeDiagnostic:
		return n.field("severity").Str
	case journal.TypeEnd:
		return usage.EndingOf(int(n.field("exit").Int()))
	case stream.TypeVerdict:
		if n.field("pass").Bool() {
			return "PASS"
		}
		return "FAIL"
	default:
		if describers[t] == nil {
			return unknown
		}
		return string(t)
	}
}

// Names returns the words by which a filter picks the node: its label, type, reason and outcome.
func (n *Node) Names() []string {
	if n.names == nil {
		n.names = []string{n.Label(), string(n.Line.Type), n.field("reason").Str, n.field("outcome").Str}
	}
	return n.names
}

// tally counts the nodes that have one of the labels, such as "3 captured, 1 skipped".
func tally(nodes []*Node, labels ...string) string {
	counts := make([]int, len(labels))
	for _, node := range nodes {
		if i := slices.Index(labels, node.Label()); i >= 0 {
			counts[i]++
		}
	}
	var parts []string
	for i, label := range labels {
		switch {
		case counts[i] == 0:
		case label == "hit", label == "target":
			parts = append(parts, view.Count(counts[i], label))
		default:
			parts = append(parts, fmt.Sprintf("%d %s", counts[i], label))
		}
	}
	return list(", ", parts...)
}

// Summary returns how a saved run ended, what it was about, and what came of it.
func (o *Outline) Summary() (ending, topic, results string) {
	nodes := o.Nodes(func(*Node) bool { return true })
	ending = "unfinished"
	if !o.started {
		ending = unreadable
	}
	for _, node := range nodes {
		switch node.Line.Type {
		case journal.TypeEnd:
			ending = node.Label()
		case stream.TypeRun, stream.TypeReport:
			topic = cmp.Or(topic, node.field("topic").Str, node.field("file").Str)
		default:
		}
	}
	nodes = slices.DeleteFunc(nodes, func(n *Node) bool { return n.Line.Type == journal.TypeEnd })
	return ending, topic, tally(nodes, "captured", "fetched", "skipped", "failed", "grounded", "weak", "ungrounded",
		"unverifiable", "unresolved", "holds", "changed", "gone", "unreachable", unreadable)
}
