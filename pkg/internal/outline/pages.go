package outline

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/journal"
	"github.com/citekit/citekit/pkg/internal/passage"
	"github.com/citekit/citekit/pkg/internal/typeset"
	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

// Trail returns a field of the node's record, or else of the hit that it replaced.
func (n *Node) Trail(name string) string {
	return cmp.Or(n.field(name).String(), gjson.GetBytes(n.Hit, name).String())
}

func query(n *Node, q stream.Query) typeset.Text {
	results := tally(n.children, "captured", "fetched", "target", "hit", "skipped", "failed")
	return typeset.In(view.Bold, q.Q).Line(view.Faint, list(" · ", cmp.Or(results, "no results in the stream"), captioned("for", q.Why)))
}

func search(_ *Node, s journal.Search) typeset.Text {
	if s.Failed {
		return typeset.In(view.Red, s.Provider+" failed")
	}
	return typeset.In(view.Faint, s.Provider+": "+view.Count(s.Hits, "hit"))
}

// heading names the page that a record is about, after its rank among the hits.
func heading(n *Node, id string) typeset.Text {
	var text typeset.Text
	if rank := n.Trail("rank"); rank != "" {
		text = text.Add(view.Faint, "#"+rank)
	}
	title, url := n.Trail("title"), address.Redact(n.Trail("url"))
	if text = text.Word(view.Bold, id).Word(view.Plain, cmp.Or(title, url)); title != "" {
		text = text.Line(view.Faint, url)
	}
	return text
}

// wanted says why a page was asked for.
func wanted(n *Node) string {
	why := n.Trail("why")
	if n.parent.field("why").Str == why { // its query says so
		why = ""
	}
	return list(" · ", captioned("for", why), captioned("from row", n.Trail("row")))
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

func hit(n *Node, h stream.Hit) typeset.Text {
	return heading(n, h.ID).Line(view.Faint, list(" · ", h.Heading, wanted(n))).Line(view.Plain, snippet(n))
}

func target(n *Node, _ stream.Target) typeset.Text {
	return heading(n, "").Line(view.Faint, wanted(n)).Line(view.Plain, snippet(n))
}

func page(n *Node, p stream.Page) typeset.Text { return response(n, heading(n, ""), p.Response) }

func capture(n *Node, c stream.Capture) typeset.Text {
	text := heading(n, c.ID)
	if c.Outcome != stream.CaptureNew {
		text = text.Line(view.Plain, list(", ", string(c.Outcome), captioned("replaces", c.Replaces)))
	}
	return response(n, text, c.Response)
}

func response(n *Node, text typeset.Text, r stream.Response) typeset.Text {
	if r.FinalURL != r.URL {
		text = text.Line(view.Faint, captioned("led to", address.Redact(r.FinalURL)))
	}
	return text.Line(view.Faint, wanted(n)).
		Line(typeset.Doubt, list(" · ", view.CopyLabel(r.Transport), captioned("partial:", r.Omitted))).
		Line(view.Plain, snippet(n))
}

// meanings explain the skips whose records have only a reason.
var meanings = map[string]string{
	"outranked":   "the query kept better hits",
	"over-budget": "the run's budget of pages was spent",
	"off-topic":   "it has too little to do with the query",
	"duplicate":   "the run has this page already",
	"no-results":  "the search found nothing",
}

func skip(n *Node, s stream.Skip) typeset.Text {
	detail := cmp.Or(view.SkipDetail(s), meanings[s.Reason])
	if s.Reason == "fresh" {
		detail = captioned("already captured as", s.ID)
	}
	text := heading(n, "")
	if s.URL == "" {
		text = text.Word(view.Bold, s.ID)
	}
	return because(text, view.Bold, s.Reason, detail)
}

func failure(n *Node, f stream.Failure) typeset.Text {
	text := heading(n, "")
	if f.URL == "" {
		text = text.Word(view.Plain, list(" ", f.Stage, f.Provider))
	}
	if f.Fatal {
		text = text.Word(view.Red, "(fatal)")
	}
	if f.InputLine > 0 {
		text = text.Line(view.Faint, list(": ", fmt.Sprint("input line ", f.InputLine), f.Input))
	}
	return because(text, view.Red, f.Reason, f.Message).
		Line(view.Plain, captioned("nearest:", f.Passage)).Line(view.Plain, captioned("hint:", f.Remedy))
}

func because(text typeset.Text, style view.Style, reason, detail string) typeset.Text {
	return text.Line(style, cmp.Or(reason, "no reason given")).Add(view.Plain, captioned(":", detail))
}
