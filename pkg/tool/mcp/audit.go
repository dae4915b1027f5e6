package mcp

import (
	"context"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/quota"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

type auditArguments struct {
	Text   string `json:"text,omitempty" jsonschema:"The report as Markdown, with its links or footnotes."`
	File   string `json:"file,omitempty" jsonschema:"Or a report inside the project, by its path from the project's root: Markdown, text, HTML, DOCX or PDF."`
	Offset int    `json:"offset,omitempty" jsonschema:"With neither, the next_offset of the last audit. It fetches nothing."`
}

type auditResult struct {
	Notice      string       `json:"notice,omitempty" jsonschema:"Set when there was no model, so that true claims in other words are weak."`
	Judge       untrusted    `json:"judge,omitempty" jsonschema:"The entailment model that judged the claims, or words."`
	Pass        bool         `json:"pass"`
	Grounded    int          `json:"grounded" jsonschema:"How many claims hold."`
	Implied     int          `json:"implied,omitempty" jsonschema:"How many more sentences a nearby mark covers. They are listed only if they raise an alarm."`
	Unchecked   int          `json:"not_checked,omitempty" jsonschema:"How many claims could not be compared with a source."`
	FromCapture int          `json:"from_capture,omitempty" jsonschema:"How many claims, grounded ones included, were judged by a capture in the project and not by the live page."`
	Unfetched   int          `json:"sources_over_budget,omitempty" jsonschema:"How many sources the user's caps left unread. Their claims were not examined."`
	Claims      []claim      `json:"claims,omitempty" jsonschema:"The claims that do not hold, those that fail the audit first."`
	Verified    int          `json:"references_verified,omitempty" jsonschema:"How many entries of the reference list a scholarly index has."`
	References  []reference  `json:"references,omitempty" jsonschema:"The entries that are wrong, not found, retracted or unverifiable, those that fail the audit first."`
	Diagnostics []diagnostic `json:"diagnostics,omitempty"`
	NextOffset  int          `json:"next_offset,omitempty"`
	Left        quota.Amount `json:"left_today"`
	Next        string       `json:"next"`
}

type claim struct {
	Line        int                   `json:"line"`
	Text        untrusted             `json:"text"`
	Outcome     stream.SupportOutcome `json:"outcome" jsonschema:"weak, ungrounded, unverifiable or unresolved; or grounded, with a fault in another of its citations."`
	Fails       bool                  `json:"fails" jsonschema:"Whether it counts against the verdict."`
	Implied     bool                  `json:"implied,omitempty" jsonschema:"It has no mark of its own, and a nearby one covers it."`
	Reason      string                `json:"reason,omitempty"`
	Message     untrusted             `json:"message,omitempty"`
	URL         link                  `json:"url,omitempty"`
	From        untrusted             `json:"from,omitempty" jsonschema:"The captures that were read in place of its sources."`
	Read        untrusted             `json:"read,omitempty" jsonschema:"Which text of a paper was read, and its version."`
	Passage     untrusted             `json:"passage,omitempty" jsonschema:"The sentences of the source that decided it, with … where something is left out."`
	Unsupported untrusted             `json:"unsupported,omitempty" jsonschema:"The part of the claim that is at fault."`
	Opinion     untrusted             `json:"opinion,omitempty" jsonschema:"What the user's judge model thinks of the claim."`
	Faults      []problem             `json:"faults,omitempty"`
	Private     bool                  `json:"private,omitempty" jsonschema:"Read with a login: do not pass its text on."`
}

func addAudit(s *server) {
	addTool(s, &sdk.Tool{
		Name: "audit", Title: "Audit a report's citations", Annotations: readsWeb(),
		Description: "Fetch each source that a report cites, and say which sentences it does not bear out. Give text or file. " +
			"Pages count against the user's caps, unless the project has a capture from the last day. Nothing is recorded. " +
			"Grounded means that the source says what the claim says, not that the claim is true.",
		InputSchema: schemaOf[auditArguments](map[string]constraint{"offset": atLeast(0)}),
	}, audit)
}

func audit(ctx context.Context, c *call, in auditArguments) (r auditResult, err error) {
	root, report := project.Find(), "-"
	switch last, hasText := c.lastAudit.Load(), strings.TrimSpace(in.Text) != ""; {
	case !hasText && in.File == "" && in.Offset > 0 && last != nil:
		return last.from(in.Offset), nil
	case hasText == (in.File != ""):
		return r, badArgument("give the report as either text or file")
	case !hasText:
		if report, err = reportIn(root, in.File); err != nil {
			return r, err
		}
	}
	s, err := c.runWithQuota(ctx, quotaRequest{mostPages: c.pageCap()}, process{
		program: "cite", args: []string{"audit", "--format", "jsonl", "--", report}, text: in.Text, environ: confinedTo(root, c.settings),
	})
	if err == nil {
		r, err = auditOf(s)
	}
	if err != nil {
		return r, err
	}
	c.lastAudit.Store(new(r))
	return r.from(in.Offset), nil
}

func auditOf(s chargedRun) (auditResult, error) {
	verdict, err := lastRecord[stream.Verdict](s.transcript)
	r := auditResult{
		Judge: untrusted(verdict.Judge), Pass: verdict.Pass, Left: s.left, Implied: verdict.Counts["implied"], FromCapture: verdict.Counts["from_capture"],
		Unchecked: verdict.Counts[string(stream.Unverifiable)] + verdict.Counts[string(stream.Unresolved)],
	}
	r.Diagnostics, _ = pageOf(diagnosticsOf(s.transcript), 0, itemsPerResult)
	var failing, doubtful []claim
	for _, support := range recordsOf[stream.Support](s.transcript) {
		if support.Judge == stream.JudgeWords {
			r.Notice = terminal.WordsNotice
		}
		switch {
		case support.Fails:
			failing = append(failing, claimOf(support))
		case support.Implied && !claims.IsFlagged(&support):
		case support.Outcome != stream.Grounded:
			doubtful = append(doubtful, claimOf(support))
		default:
			r.Grounded++
		}
	}
	r.Claims = slices.Concat(failing, doubtful)
	r.References, r.Verified = referencesOf(s.transcript), verdict.Counts["references_verified"]
	for _, skip := range recordsOf[stream.Skip](s.transcript) {
		if skip.Reason == "over-budget" {
			r.Unfetched++
		}
	}
	// A report that was only partly examined has not passed.
	r.Pass = r.Pass && r.Unfetched == 0
	return r, err
}

func claimOf(s stream.Support) claim {
	it := terminal.SupportItem(s)
	shown := claim{
		Line: s.Line, Text: untrusted(s.Text), Outcome: s.Outcome, Fails: s.Fails, Implied: s.Implied, Reason: s.Reason, Message: untrusted(s.Message),
		URL: link(s.URL), From: untrusted(it.Captures), Passage: untrusted(it.Passage.String()), Unsupported: untrusted(it.Unsupported),
		Read: untrusted(it.Read), Opinion: untrusted(it.Opinion), Private: s.Private,
	}
	for _, fault := range s.Faults[:min(len(s.Faults), itemsPerResult)] {
		shown.Faults = append(shown.Faults, problem{URL: link(fault.URL), Reason: fault.Reason})
	}
	return shown
}

func (r auditResult) from(offset int) auditResult {
	advice := "Correct each claim to what its passage says, cite another source, or remove it. Then audit again."
	switch {
	case r.Unfetched > 0:
		advice = "Some sources were over the user's caps, so this is no pass. Audit the report in parts, or collect its sources first: captures from the last day are free."
	case len(r.References) > 0 && r.References[0].Fails:
		advice = "Correct each failing reference to what was found, or remove it. " + advice
	case len(r.Claims)+r.Grounded == 0 && r.Pass && r.Verified > 0:
		advice = "No reference fails."
	case !r.Pass && r.Grounded == 0 && r.Unchecked > 0 && r.Unchecked == len(r.Claims):
		advice = "Nothing was verified, so this is no pass. See each claim's reason, and cite sources that can be read."
	case len(r.Claims) == 0 && r.Pass:
		advice = "Every cited claim is grounded."
	case len(r.Claims) == 0 && r.Grounded > 0:
		advice = "Every cited claim is grounded, but this is no pass. See the diagnostics."
	case len(r.Claims) == 0:
		advice = "No claim was found to examine. Cite each source with a link or a footnote."
	}
	if r.FromCapture > 0 {
		advice += " " + plain.Count(r.FromCapture, "claim") + " judged by a capture in the project, not the live page."
	}
	var moreClaims, moreReferences int
	r.Claims, moreClaims = pageOf(r.Claims, offset, itemsPerResult)
	r.References, moreReferences = pageOf(r.References, offset, itemsPerResult)
	r.NextOffset = max(moreClaims, moreReferences)
	r.Next = withMoreHint(advice, r.NextOffset)
	return r
}
