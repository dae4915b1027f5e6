package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/citekit/citekit/pkg/stream"
)

type evidenceArguments struct {
	ID     string `json:"id,omitempty" jsonschema:"An unknown (U-1) or an evidence row (E-03). Leave it out to list the whole project."`
	Offset int    `json:"offset,omitempty" jsonschema:"The next_offset of an earlier result."`
}

type evidenceResult struct {
	Topic       untrusted    `json:"topic,omitempty"`
	Intent      untrusted    `json:"intent,omitempty"`
	Rows        []row        `json:"rows,omitempty" jsonschema:"Unknowns (U-), rows of the map, and sources (E-)."`
	Diagnostics []diagnostic `json:"diagnostics,omitempty"`
	NextOffset  int          `json:"next_offset,omitempty"`
	Next        string       `json:"next"`
}

// row is a row of any table. A clone's tables are no more to be trusted than its pages.
type row struct {
	ID           string       `json:"id"`
	Text         untrusted    `json:"text,omitempty" jsonschema:"The question, the subtopic, or the page's title."`
	Status       untrusted    `json:"status,omitempty"`
	RestsOn      untrusted    `json:"rests_on,omitempty" jsonschema:"The ids that it cites, or the reason that stands in their place."`
	URL          link         `json:"url,omitempty"`
	Retrieved    untrusted    `json:"retrieved,omitempty"`
	SupersededBy string       `json:"superseded_by,omitempty" jsonschema:"The row of a newer text of this page."`
	Retired      bool         `json:"retired,omitempty" jsonschema:"The file has been deleted or renamed: do not rely on it."`
	Finding      untrusted    `json:"finding,omitempty" jsonschema:"Absent until one has been noted."`
	Quotes       []shownQuote `json:"quotes,omitempty"`
	Private      bool         `json:"private,omitempty" jsonschema:"Read with a login: do not pass its text on."`
}

type shownQuote struct {
	Text    untrusted `json:"text"`
	Found   bool      `json:"found"`
	Context untrusted `json:"context,omitempty" jsonschema:"The sentences round it, or the passage most like it."`
}

// rowRecord has the fields of every kind of row that "cite evidence" and a snapshot give.
type rowRecord struct {
	ID                                   string
	Unknown, Subtopic, Title             untrusted
	Status, Evidence, Finding, Retrieved untrusted
	CoveredBy                            untrusted `json:"covered_by"`
	SupersededBy                         string    `json:"superseded_by"`
	URL                                  link
	Automatic, Private, Retired          bool
	Quotes                               []struct {
		Text, Nearest untrusted
		Found         bool
		Excerpt       struct{ Text untrusted }
	}
}

func (r rowRecord) brief() row {
	return row{
		ID: r.ID, Text: cmp.Or(r.Unknown, r.Subtopic, r.Title), Status: r.Status, RestsOn: cmp.Or(r.Evidence, r.CoveredBy),
		URL: r.URL, SupersededBy: r.SupersededBy, Private: r.Private, Retired: r.Retired,
	}
}

func (r rowRecord) whole() row {
	shown := r.brief()
	if shown.Retrieved = r.Retrieved; !r.Automatic {
		shown.Finding = r.Finding
	}
	for _, q := range r.Quotes {
		shown.Quotes = append(shown.Quotes, shownQuote{q.Text, q.Found, cmp.Or(q.Excerpt.Text, q.Nearest)})
	}
	return shown
}

// snapshot is the record of "cite-check --snapshot".
type snapshot struct {
	Topic, Intent           untrusted
	Unknowns, Map, Evidence []rowRecord
}

func (snapshot) RecordType() stream.Type { return "snapshot" }

func (c *call) snapshot(ctx context.Context) (snapshot, error) {
	t, err := c.run(ctx, process{program: "cite-check", args: []string{"-n", "--snapshot"}})
	if err != nil {
		return snapshot{}, err
	}
	return lastRecord[snapshot](t)
}

func addEvidence(s *server) {
	addTool(s, &sdk.Tool{
		Name: "evidence", Title: "Review the evidence", Annotations: readsProject(),
		Description: "With no id, list where the project stands: its intent, unknowns, map and sources. " +
			"With an id, show all that the row rests on: each source's finding, its quotes in context, and what the checks say.",
		InputSchema: schemaOf[evidenceArguments](map[string]constraint{"id": matching(`^[EeUu]-[0-9]+$`), "offset": atLeast(0)}),
	}, func(ctx context.Context, c *call, in evidenceArguments) (evidenceResult, error) {
		if in.ID == "" {
			return overview(ctx, c, in.Offset)
		}
		return evidence(ctx, c, strings.ToUpper(in.ID), in.Offset)
	})
}

func overview(ctx context.Context, c *call, offset int) (r evidenceResult, err error) {
	s, err := c.snapshot(ctx)
	r = evidenceResult{Topic: s.Topic, Intent: s.Intent}
	for _, record := range slices.Concat(s.Unknowns, s.Map, s.Evidence) {
		r.Rows = append(r.Rows, record.brief())
	}
	r.Rows, r.NextOffset = pageOf(r.Rows, offset, 2*itemsPerResult)
	advice := "Call evidence with a U- or E- id for its quotes, or check for what is left to do."
	if len(s.Unknowns) == 0 {
		advice = "Call note with the intent, and the unknowns that block the build."
	}
	r.Next = withMoreHint(advice, r.NextOffset)
	return r, err
}

func evidence(ctx context.Context, c *call, id string, offset int) (r evidenceResult, err error) {
	t, err := c.run(ctx, process{program: "cite", args: []string{"evidence", "--", id}})
	if problems := problemsOf(t); err != nil {
		return r, err
	} else if len(problems) > 0 {
		return r, &problems[0]
	}
	for _, line := range t.lines {
		var record rowRecord
		if err := json.Unmarshal(line.Raw, &record); err != nil {
			return r, err
		}
		switch line.Type {
		case "unknown", "source", "subtopic", "citer":
			r.Rows = append(r.Rows, record.whole())
		case "status": // of the unknown, which came first
			r.Rows[0].Status, r.Rows[0].RestsOn = record.Status, record.Evidence
		default:
		}
	}
	r.Rows, r.NextOffset = pageOf(r.Rows, offset, itemsPerResult/2)
	r.Diagnostics, _ = pageOf(diagnosticsOf(t), 0, itemsPerResult)
	advice := "Judge whether the quotes bear out the findings, and correct them with note if not."
	if slices.ContainsFunc(r.Rows, func(shown row) bool { return shown.URL != "" && len(shown.Quotes) == 0 }) {
		advice = "A source here has no quote, so nothing shows what it says. Call find, and note a finding with its words."
	}
	r.Next = withMoreHint(advice, r.NextOffset)
	return r, nil
}
