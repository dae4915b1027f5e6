package runtree

import (
	"cmp"
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/stream"
)

func (o *Tree) addQuery(node *Node) {
	q := node.field("q").Str
	if waiting := o.queries[q]; waiting != nil && waiting.placeholderLabel != "" {
		waiting.Line, waiting.sequence, waiting.placeholderLabel, waiting.placeholderText = node.Line, node.sequence, "", ""
		o.work.unsorted = true
		return
	}
	o.queries[q] = node
	o.work.addChild(node)
}

// query returns the node of a query, which stands in for it until it arrives.
func (o *Tree) query(q string) *Node {
	if o.queries[q] == nil {
		o.queries[q] = &Node{Line: stream.Line{Type: stream.TypeQuery}, placeholderLabel: "query", placeholderText: q, sequence: o.records}
		o.work.addChild(o.queries[q])
	}
	return o.queries[q]
}

func (o *Tree) addResult(node *Node) {
	q, url := node.field("q").Str, node.field("url").Str
	if node.Line.Type == stream.TypePage && node.field("text").Exists() {
		o.pages[url] = node.Line
	}
	parent := &o.work
	switch {
	case q != "" && url != "":
		parent, node.rank = o.query(q), cmp.Or(int(node.field("rank").Int()), math.MaxInt)
	case q != "":
		parent = o.query(q)
	case url == "" && node.Line.Type == stream.TypeFailure:
		parent = &o.findings
	}
	if url == "" || !o.merge(subject{q, url, -1}, node) {
		parent.addChild(node)
	}
}

func (o *Tree) addClaim(node *Node) {
	file, line := node.field("file").Str, int(node.field("line").Int())
	if _, known := o.reports[file]; !known {
		o.reports[file] = len(o.reports)
	}
	const longestReport = 1 << 24 // lines
	node.rank = o.reports[file]*longestReport + line
	if !o.merge(subject{file, node.field("text").Str, line}, node) {
		o.claims.addChild(node)
	}
}

// merge joins a record to another step of the same subject, and reports whether there was one.
func (o *Tree) merge(about subject, node *Node) bool {
	known := o.subjects[about]
	if known == nil || pipelineStep(known.Line.Type) == pipelineStep(node.Line.Type) {
		o.subjects[about] = node
		return false
	}
	earlier := node.Line
	if pipelineStep(earlier.Type) > pipelineStep(known.Line.Type) {
		earlier, known.Line, known.names = known.Line, node.Line, nil
	}
	if earlier.Type == stream.TypeHit {
		known.Hit = earlier.Raw
	}
	if node.rank < known.rank {
		known.rank, known.parent.unsorted = node.rank, true
	}
	return true
}

// pipelineStep says how far down a pipeline a type of record is made.
func pipelineStep(t stream.Type) int {
	steps := []stream.Type{stream.TypeClaim, stream.TypeHit, stream.TypeTarget, stream.TypePage}
	if step := slices.Index(steps, t); step >= 0 {
		return step
	}
	return len(steps)
}
