package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/citekit/citekit/pkg/stream"
)

type checkArguments struct {
	Offset int `json:"offset,omitempty" jsonschema:"The next_offset of an earlier result."`
}

type checkResult struct {
	Pass        bool         `json:"pass"`
	Failures    int          `json:"failures"`
	Warnings    int          `json:"warnings"`
	Diagnostics []diagnostic `json:"diagnostics,omitempty" jsonschema:"Failures first."`
	NextOffset  int          `json:"next_offset,omitempty"`
	Next        string       `json:"next"`
}

func addCheck(s *server) {
	addTool(s, &sdk.Tool{
		Name: "check", Title: "Check the research", Annotations: readsProject(),
		Description: "Get the project's verdict, the one that CI and the gates use, with each failure and warning and its remedy. " +
			"A pass means that every quote is in an unaltered capture and no unknown is open; it does not mean that a page is true.",
		InputSchema: schemaOf[checkArguments](map[string]constraint{"offset": atLeast(0)}),
	}, check)
}

func check(ctx context.Context, c *call, in checkArguments) (r checkResult, err error) {
	t, err := c.run(ctx, process{program: "cite-check", args: []string{"-n"}})
	if err != nil {
		return r, err
	}
	verdict, err := lastRecord[stream.Verdict](t)
	r = checkResult{Pass: verdict.Pass, Failures: verdict.Counts[string(stream.Fail)], Warnings: verdict.Counts[string(stream.Warn)]}
	r.Diagnostics, r.NextOffset = pageOf(diagnosticsOf(t), in.Offset, itemsPerResult)
	advice := "Mend each failure with note or collect, and check again."
	if r.Pass {
		advice = "The research passes. Weigh any warnings; the resource " + briefURI + " sums it up."
	}
	r.Next = withMoreHint(advice, r.NextOffset)
	return r, err
}
