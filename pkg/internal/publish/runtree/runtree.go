// Package runtree puts a stream in causal order, and says what each record means.
//
// The order is: each query with what became of its hits, by rank; the claims;
// the diagnostics; how the run ended. It does not depend on the order in which
// results arrive (TestOrderOfArrival).
package runtree

import (
	"cmp"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/cli/runlog"
	"github.com/citekit/citekit/pkg/stream"
)

// Node is one thing in a run. It stays the same Node as results replace its record.
type Node struct {
	// Line is the latest record, and Hit the hit that it replaced, if the stream had both.
	Line stream.Line
	Hit  []byte

	// placeholderLabel and problem are the label and the text of a placeholder.
	placeholderLabel, placeholderText string

	names []string // kept, since a filter asks at each key

	rank, sequence int
	parent         *Node
	children       []*Node
	unsorted       bool
	startsGroup    bool // it starts a group
}

// subject identifies what a record is about: a query's page, or a file's claim.
type subject struct {
	source, name string
	line         int
}

// Tree is the records of a stream so far.
type Tree struct {
	// The sections, whose children are shown.
	work, claims, findings, ending Node

	queries  map[string]*Node
	subjects map[subject]*Node
	pages    map[string]stream.Line
	reports  map[string]int

	records            int
	latest             stream.Type
	started, ended     bool
	partialLine, noEnd Node
	empty              Node
}

// New returns an empty Tree.
func New() *Tree {
	return &Tree{
		queries: map[string]*Node{}, subjects: map[subject]*Node{}, pages: map[string]stream.Line{}, reports: map[string]int{},
		noEnd: Node{placeholderLabel: "unfinished", placeholderText: "the run has no end: it is still going, or was killed"},
		empty: Node{placeholderLabel: "empty", placeholderText: "no records have come"},
	}
}

// Records returns how many lines were added.
func (o *Tree) Records() int { return o.records }

// Ended reports whether the stream has had its last word: a saved run's end, or else a verdict.
func (o *Tree) Ended() bool { return o.ended || !o.started && o.latest == stream.TypeVerdict }

// Page returns the page record of a URL, if the stream has it with its text.
func (o *Tree) Page(url string) (stream.Line, bool) {
	line, found := o.pages[url]
	return line, found
}

// Add takes the next line.
func (o *Tree) Add(line stream.Line) {
	o.records++
	o.latest = line.Type
	node := &Node{Line: line, sequence: o.records}
	switch line.Type {
	case "":
		if line.Plain != "" {
			node.placeholderLabel, node.placeholderText = unreadable, describeLineError(line.Errorf("not a JSON object"))
		}
		o.work.addChild(node)
	case runlog.TypeStart:
		o.started, o.ended = true, false
		o.work.addChild(node)
	case stream.TypeQuery:
		o.addQuery(node)
	case runlog.TypeSearch, stream.TypeHit, stream.TypeTarget, stream.TypePage, stream.TypeCapture, stream.TypeSkip, stream.TypeFailure:
		o.addResult(node)
	case stream.TypeClaim, stream.TypeSupport, stream.TypeReference:
		o.addClaim(node)
	case stream.TypeDrift:
		node.rank = math.MaxInt
		o.claims.addChild(node)
	case stream.TypeDiagnostic, stream.TypeVerdict:
		o.findings.addChild(node)
	case runlog.TypeStage, runlog.TypeEnd:
		o.ended = o.ended || line.Type == runlog.TypeEnd
		o.ending.addChild(node)
	default:
		o.work.addChild(node)
	}
}

// AddProblem takes what kept a line, or the rest of the stream, from being read.
func (o *Tree) AddProblem(err error) {
	o.records++
	o.work.addChild(&Node{placeholderLabel: unreadable, placeholderText: describeLineError(err), sequence: o.records})
}

// SetTorn says whether the input stops, for now, in the middle of a line.
func (o *Tree) SetTorn(torn bool) {
	if o.partialLine = (Node{}); torn {
		o.partialLine = Node{placeholderLabel: unreadable, placeholderText: "the last line is not complete"}
	}
}

func (n *Node) addChild(child *Node) {
	if count := len(n.children); count > 0 && inOrder(n.children[count-1], child) > 0 {
		n.unsorted = true
	}
	child.parent, n.children = n, append(n.children, child)
}

func inOrder(a, b *Node) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.sequence, b.sequence))
}

func (n *Node) field(name string) gjson.Result { return gjson.GetBytes(n.Line.Raw, name) }

// Nodes returns, in order, those that keep wants and the queries that led to them.
func (o *Tree) Nodes(keep func(*Node) bool) []*Node {
	nodes := make([]*Node, 0, o.records+1)
	for _, section := range []*Node{&o.work, &o.claims, &o.findings, &o.ending} {
		first := len(nodes)
		if nodes = section.appendChildren(nodes, keep); len(nodes) > first {
			nodes[first].startsGroup = true
		}
	}
	if o.partialLine.placeholderLabel != "" && keep(&o.partialLine) {
		nodes = append(nodes, &o.partialLine)
	}
	if o.started && !o.ended && keep(&o.noEnd) {
		nodes = append(nodes, &o.noEnd)
	}
	if o.records == 0 && len(nodes) == 0 {
		nodes = append(nodes, &o.empty)
	}
	return nodes
}

func (n *Node) appendChildren(nodes []*Node, keep func(*Node) bool) []*Node {
	if n.unsorted {
		slices.SortFunc(n.children, inOrder)
		n.unsorted = false
	}
	afterQuery := false
	for _, child := range n.children {
		isQuery, at := child.Line.Type == stream.TypeQuery, len(nodes)
		child.startsGroup, afterQuery = isQuery || afterQuery, isQuery
		if nodes = child.appendChildren(append(nodes, child), keep); len(nodes) == at+1 && !keep(child) {
			nodes = nodes[:at]
		}
	}
	return nodes
}
