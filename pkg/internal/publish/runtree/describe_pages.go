package runtree

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/cli/runlog"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/passage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// Trail returns a field of the node's record, or else of the hit that it replaced.
func (n *Node) Trail(name string) string {
	return cmp.Or(n.field(name).String(), gjson.GetBytes(n.Hit, name).String())
}

func describeQuery(n *Node, q stream.Query) terminal.Text {
	results := tally(n.children, "captured", "fetched", "target", "hit", "skipped", "failed")
	return terminal.Styled(terminal.Bold, q.Q).Line(terminal.Faint, joinNonEmpty(" · ", cmp.Or(results, "no results in the stream"), captioned("for", q.Why)))
}

func describeSearch(_ *Node, s runlog.Search) terminal.Text {
	if s.Failed {
		return terminal.Styled(terminal.Red, s.Provider+" failed")
	}
	return terminal.Styled(terminal.Faint, s.Provider+": "+plain.Count(s.Hits, "hit"))
}

// heading names the page that a record is about, after its rank among the hits.
func heading(n *Node, id string) terminal.Text {
	var text terminal.Text
	if rank := n.Trail("rank"); rank != "" {
		text = text.Add(terminal.Faint, "#"+rank)
	}
	title, url := n.Trail("title"), urls.Redact(n.Trail("url"))
	if text = text.Word(terminal.Bold, id).Word(terminal.Plain, cmp.Or(title, url)); title != "" {
		text = text.Line(terminal.Faint, url)
	}
	return text
}

// whyRequested says why a page was asked for.
func whyRequested(n *Node) string {
	why := n.Trail("why")
	if n.parent.field("why").Str == why { // its query says so
		why = ""
	}
	return joinNonEmpty(" · ", captioned("for", why), captioned("from row", n.Trail("row")))
}

func snippet(n *Node) string {
	var blocks []string
	for block := range passage.Blocks(n.Trail("snippet")) {
		if block.Kind != passage.Code {
			block.Text = passage.Plain(block.Text)
		}
		blocks = append(blocks, block.Text)
	}
	return strings.Join(blocks, "\n")
}

func describeHit(n *Node, h stream.Hit) terminal.Text {
	return heading(n, h.ID).Line(terminal.Faint, joinNonEmpty(" · ", h.Heading, terminal.SourceLabel(h.Transport, h.Private), whyRequested(n))).Line(terminal.Plain, snippet(n))
}

func describeTarget(n *Node, _ stream.Target) terminal.Text {
	return heading(n, "").Line(terminal.Faint, whyRequested(n)).Line(terminal.Plain, snippet(n))
}

func describePage(n *Node, p stream.Page) terminal.Text {
	return describeResponse(n, heading(n, ""), p.Response)
}

func describeCapture(n *Node, c stream.Capture) terminal.Text {
	text := heading(n, c.ID)
	if c.Outcome != stream.CaptureNew {
		text = text.Line(terminal.Plain, joinNonEmpty(", ", string(c.Outcome), captioned("replaces", c.Replaces)))
	}
	return describeResponse(n, text, c.Response)
}

func describeResponse(n *Node, text terminal.Text, r stream.Response) terminal.Text {
	if r.FinalURL != r.URL {
		text = text.Line(terminal.Faint, captioned("led to", urls.Redact(r.FinalURL)))
	}
	return text.Line(terminal.Faint, whyRequested(n)).
		Line(terminal.Magenta, joinNonEmpty(" · ", terminal.SourceLabel(r.Transport, r.Private), captioned("partial:", r.Omitted))).
		Line(terminal.Plain, snippet(n))
}

// skipMeanings explain the skips whose records have only a reason.
var skipMeanings = map[string]string{
	"outranked":   "the query kept better hits",
	"over-budget": "the run's budget of pages was spent",
	"off-topic":   "it has too little to do with the query",
	"duplicate":   "the run has this page already",
	"no-results":  "the search found nothing",
}

func describeSkip(n *Node, s stream.Skip) terminal.Text {
	detail := cmp.Or(terminal.SkipDetail(s), skipMeanings[s.Reason])
	if s.Reason == "fresh" {
		detail = captioned("already captured as", s.ID)
	}
	text := heading(n, "")
	if s.URL == "" {
		text = text.Word(terminal.Bold, s.ID)
	}
	return withReason(text, terminal.Bold, s.Reason, detail)
}

func describeFailure(n *Node, f stream.Failure) terminal.Text {
	text := heading(n, "")
	if f.URL == "" {
		text = text.Word(terminal.Plain, joinNonEmpty(" ", f.Stage, f.Provider))
	}
	if f.Fatal {
		text = text.Word(terminal.Red, "(fatal)")
	}
	if f.InputLine > 0 {
		text = text.Line(terminal.Faint, joinNonEmpty(": ", fmt.Sprint("input line ", f.InputLine), f.Input))
	}
	return withReason(text, terminal.Red, f.Reason, f.Message).
		Line(terminal.Plain, captioned("nearest:", f.Passage)).Line(terminal.Plain, captioned("hint:", f.Remedy))
}

func withReason(text terminal.Text, style terminal.Style, reason, detail string) terminal.Text {
	return text.Line(style, cmp.Or(reason, "no reason given")).Add(terminal.Plain, captioned(":", detail))
}
