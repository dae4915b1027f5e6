// Package accept is "cite accept", which notes a false alarm of an audit.
package accept

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/check/claims"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/pipeline"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/source/usercopy"
	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "accept",
		Summary: "mark one claim or reference that an audit flagged as a false alarm",
		Args:    "FILE:LINE",
		Description: `It judges the claim again, and notes it in FILE.accepted.jsonl, which you commit.
An accepted claim is counted apart and fails no audit. The acceptance lapses
when the claim, its sources or the passage change, but not when it moves or
another model judges it.

It needs the flags with which the audit read the source, such as --allow-host,
and refuses if it cannot read the source.

Where several claims of a line raise an alarm, give one's id, such as FILE:12.2.
The first is FILE:12.1.

For a reference, give the place that the audit printed.`,
		Example:  `cite accept report.md:12 --reason "The source gives the same figure in miles."`,
		Settings: settings.Select | settings.Fetch | settings.Claims | settings.Judging | settings.Model,
		TopFlags: []string{"reason", "offline", "source"},
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "reason", Usage: "`TEXT`: what you saw in the source"},
			&cli.BoolFlag{Name: "offline", Usage: "judge by the project's captures alone", HideDefault: true},
			usercopy.SourceFlag(),
			command.BibliographyFlag(),
		},
		Run: run,
	}
}

type acceptanceRecord struct {
	ID   string `json:"id"`
	File string `json:"file"`
	stream.Acceptance
}

func (acceptanceRecord) RecordType() stream.Type { return "acceptance" }

// claimRef is FILE:LINE, or FILE:LINE.N for the Nth claim of that line.
type claimRef struct {
	file      string
	line, nth int
}

func parseClaimRef(arg string) (p claimRef, ok bool) {
	colon := strings.LastIndexByte(arg, ':')
	line, nth, hasNth := strings.Cut(arg[colon+1:], ".")
	p.file = arg[:max(colon, 0)]
	p.line, _ = strconv.Atoi(line)
	p.nth, _ = strconv.Atoi(nth)
	return p, p.file != "" && p.file != "-" && p.line > 0 && (!hasNth || p.nth > 0)
}

func run(ctx context.Context, call *command.Call) error {
	at, ok := parseClaimRef(strings.Join(call.Args, " "))
	reason := plain.OneLine(call.Flags.String("reason"))
	switch {
	case !ok || len(call.Args) != 1:
		return call.Usagef("name one claim, as FILE:LINE")
	case reason == "":
		return call.Usagef("say with --reason why the alarm is false")
	case strings.EqualFold(strings.Trim(reason, `"'“”`), "TEXT"):
		return call.Usagef("TEXT is a placeholder; replace it with why the alarm is false")
	}
	found, err := auditLine(ctx, call, at)
	if err != nil {
		return err
	}
	chosen, refusal := found.choose(at)
	if refusal != nil {
		return call.Fail(stream.Line{}, failure.Record(call.Stage, refusal))
	}
	a := acceptanceRecord{chosen.id, at.file + project.AcceptedSuffix, chosen.acceptance}
	a.Reason, a.Day = urls.RedactText(reason), time.Now().UTC().Format(time.DateOnly)
	if err := store(a.File, a.Acceptance); err != nil {
		return err
	}
	if call.Out.Format != command.Text {
		return call.Out.Write(a)
	}
	out := call.Out.Text
	out.Line(terminal.Label(terminal.Green, "accepted"), terminal.Bold.Of("%s", a.ID), terminal.Aside(strings.TrimSuffix(chosen.outcome+": "+urls.RedactText(chosen.message), ": ")))
	out.Block(terminal.Indent, terminal.Plain.Of("%s", a.Text))
	out.Line(terminal.Label(terminal.Cyan, "next"), terminal.Plain.Of("commit %s", a.File))
	return out.Err()
}

func auditLine(ctx context.Context, call *command.Call, at claimRef) (found audited, err error) {
	sources, err := usercopy.Admit(call.Settings, call.Flags.StringSlice("source"))
	if err != nil {
		return found, err
	}
	script := "audit"
	if call.Flags.Bool("offline") {
		script = usercopy.OfflineAudit(sources)
	}
	flags := slices.Concat(sources, call.BibliographyArgs())
	lines, err := pipeline.Records(ctx, call, script, append(flags, "--report", at.file, "--line", strconv.Itoa(at.line))...)
	if err != nil && !errors.Is(err, command.ErrNo) {
		return found, err
	}
	for _, line := range lines {
		if s := new(stream.Support); line.Type == stream.TypeSupport && line.Decode(s) == nil {
			found.supports = append(found.supports, s)
		} else if r := new(stream.Reference); line.Type == stream.TypeReference && line.Decode(r) == nil && r.File == at.file && r.Line == at.line {
			found.references = append(found.references, r)
		}
	}
	return found, nil
}

// chooseAlarm returns the one claim to accept. It refuses if there are several,
// since the reviewer has read only one.
func chooseAlarm(supports []*stream.Support, at claimRef) (*stream.Support, *failure.Error) {
	// Ids number the marked claims of a line first.
	supports = slices.Concat(
		slices.DeleteFunc(slices.Clone(supports), func(s *stream.Support) bool { return s.Implied }),
		slices.DeleteFunc(slices.Clone(supports), func(s *stream.Support) bool { return !s.Implied }),
	)
	if len(supports) < max(at.nth, 1) {
		return nil, failure.New("no-such-claim", "no such claim starts at %s:%d", at.file, at.line).WithRemedy("take the place from cite audit")
	}
	var alarms, failing []int
	for i, s := range supports {
		if claims.IsFlagged(s) && (at.nth == 0 || at.nth == i+1) {
			if alarms = append(alarms, i); s.Fails {
				failing = append(failing, i)
			}
		}
	}
	if len(failing) > 0 {
		alarms = failing
	} else if len(alarms) > 1 && !supports[alarms[0]].Implied {
		alarms = slices.DeleteFunc(alarms, func(i int) bool { return supports[i].Implied })
	}
	switch len(alarms) {
	case 0:
		if supports[max(at.nth, 1)-1].Implied {
			return nil, failure.New("nothing-to-accept", "the implied claim at %s:%d raises no alarm", at.file, at.line)
		}
		return nil, failure.New("nothing-to-accept", "the claim at %s:%d is grounded", at.file, at.line)
	case 1:
		return supports[alarms[0]], nil
	}
	var choices []string
	for _, i := range alarms {
		choices = append(choices, fmt.Sprintf("%s:%d.%d is %.60q", at.file, at.line, i+1, supports[i].Text))
	}
	return nil, failure.New("several-claims", "%d claims of that line raise an alarm: %s", len(alarms), strings.Join(choices, "; ")).
		WithRemedy("name one of them")
}

// whyNotAcceptable refuses an alarm that the audit with access to the source would not raise.
func whyNotAcceptable(s *stream.Support) *failure.Error {
	if claims.CanAccept(s) {
		return nil
	}
	unread := claims.UnreadSource(s)
	if unread == nil || unread.Reason == claims.ReasonAltered {
		return failure.New(claims.ReasonAltered, "a capture that %s cites is not as it was recorded", s.ID).WithRemedy("run cite check")
	}
	url := urls.Redact(unread.URL)
	remedy := cmp.Or(terminal.AccessRemedy(unread.Reason, url), "run again with the flags that the audit had, or save the page and pass --source URL=FILE")
	return failure.New("source-not-read", "%s was not read (%s), so its alarm is not known", url, unread.Reason).WithRemedy("%s", remedy)
}

// store replaces any earlier acceptance of the same claim, and keeps every other line.
func store(name string, a stream.Acceptance) error {
	old, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	lines, problem := textfile.Decode(old)
	if problem != nil {
		return failure.New(failure.BadInput, "%s", problem.In(name))
	}
	var file bytes.Buffer
	for line := range strings.Lines(lines) {
		var earlier stream.Acceptance
		if json.Unmarshal([]byte(line), &earlier) != nil || !claims.SameClaim(earlier, a) {
			file.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(a); err != nil {
		return err
	}
	return atomicfile.WritePath(name, file.Bytes(), 0o666)
}
