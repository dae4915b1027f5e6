package request

import (
	"cmp"
	"time"

	"github.com/citekit/citekit/pkg/internal/allowance"
	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/request"
	"github.com/citekit/citekit/pkg/internal/view"
	"github.com/citekit/citekit/pkg/stream"
)

// record is a request's line of output.
type record struct {
	request.Request
	State   request.State     `json:"state"`
	Reason  string            `json:"reason,omitempty"`
	Message string            `json:"message,omitempty"`
	Remedy  string            `json:"remedy,omitempty"`
	At      time.Time         `json:"at,omitzero"`
	Spent   *allowance.Amount `json:"spent,omitempty"`
	Items   []request.Item    `json:"items,omitempty"`
}

func (record) RecordType() stream.Type { return "request" }

var remedies = map[string]string{
	request.UnknownSigner: "get the key that cite request serve --print-key prints from the collector's owner, then: cite trust add KEY --role collector",
	request.OverCap:       "split it into smaller requests",
	request.BadRequest:    "mend the file, and push it again",
}

func show(call *command.Call, s request.Status) error {
	r := record{Request: s.Request, State: s.State, Reason: s.Reason, Message: s.Message, Remedy: remedies[s.Reason]}
	if s.Result != nil {
		r.At, r.Spent, r.Items = s.Result.At, &s.Result.Spent, s.Result.Items
	}
	if call.Out.Format == command.Text {
		r.print(call.Out.Text)
	} else if err := call.Out.Write(r); err != nil {
		return err
	}
	return call.Out.Flush()
}

func (r record) print(p *view.Printer) {
	style := map[request.State]view.Style{request.Served: view.Green, request.Pending: view.Cyan, request.Waiting: view.Yellow}[r.State]
	p.Line(view.Label(cmp.Or(style, view.Red), string(r.State)), view.Bold.Of("%s", r.ID), view.Aside(r.Reason))
	p.Block(view.Indent, view.Plain.Of("%s", r.Fact))
	if r.Blocks != "" {
		p.Block(view.Indent, view.Faint.Of("blocks: %s", r.Blocks))
	}
	p.Block(view.Indent, view.Plain.Of("%s", r.Message))
	for _, item := range r.Items {
		p.Line(view.Label(view.Plain, ""), view.Bold.Of("%s ", cmp.Or(item.Reason, item.Row)), view.Plain.Of("%s", cmp.Or(item.URL, item.Q)))
	}
	p.Remedy(r.Remedy)
}
