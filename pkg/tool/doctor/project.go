package doctor

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/planfile"
	"github.com/citekit/citekit/pkg/internal/corpus/policy"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/guard/diagnose"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

func (p projectChecker) checkFiles(ctx context.Context, c *diagnose.Check) error {
	const largestPlan = 256 << 20
	s := p.Snapshot
	for _, t := range []*table.Table{s.Discovery, s.Evidence, s.Sources, s.Map} {
		if marker := textfile.ConflictLine(slices.Values(t.Lines())); marker > 0 {
			d := c.Addf(stream.Fail, "file-invalid", t.File, "git left a merge conflict in the file")
			d.Line, d.Remedy = marker, p.Shell.Commandf("${EDITOR:-vi} %s", t.File)
			if len(s.Ledger.Unparsed) > 0 { // ids are still to be renumbered, which no editor does
				d.Message, d.Remedy = d.Message+"; the ledger's remedy mends it too", ""
			} else {
				d.Message += "; edit it only once cite merge has renumbered the ids"
			}
			continue
		}
		if err := s.Errors[t.File]; err != nil {
			p.reportUnread(ctx, c, t.File, err)
		} else if problem := t.Problem(); problem != nil {
			p.reportInvalid(c, t.File, *problem)
		}
		for _, why := range t.AbsentColumns() {
			d := c.Addf(stream.Warn, "table-column", t.File, "%s", why)
			d.Line, d.Remedy = t.HeaderLine, p.Shell.Commandf("${EDITOR:-vi} %s", t.File)
		}
		for _, line := range t.StrayLines() {
			p.reportInvalid(c, t.File, textfile.Problem{Line: line, Message: "this row is cut off from its table, or lacks its leading bar"})
		}
	}
	if text, err := corpus.ReadFile(s.Tree, project.Plan, largestPlan); err != nil {
		p.reportUnread(ctx, c, project.Plan, err)
	} else {
		_, problems := planfile.Parse([]byte(text))
		p.reportInvalid(c, project.Plan, problems...)
	}
	_, problems := policy.Read(s.Tree)
	p.reportInvalid(c, project.Kit, problems...)
	c.Passf("files", "the plan, the policy and the 4 tables can be read")
	return nil
}

func (p projectChecker) reportUnread(ctx context.Context, c *diagnose.Check, name string, err error) {
	if !errors.Is(err, fs.ErrNotExist) {
		c.Addf(stream.Fail, "file-unreadable", name, "%v", err).Remedy = p.Shell.Commandf("chmod u+r %s", name)
		return
	}
	d := c.Addf(stream.Warn, "file-missing", name, "the file is not there")
	d.Remedy = p.Shell.Commandf("cite init")
	if committed, _ := p.repo.FileAt(ctx, "HEAD", name); committed != "" { // with no commit there is no copy
		d.Remedy = p.Shell.Commandf("git checkout HEAD -- %s", name)
	}
}

func (p projectChecker) reportInvalid(c *diagnose.Check, name string, problems ...textfile.Problem) {
	for _, problem := range problems {
		d := c.Addf(stream.Fail, "file-invalid", name, "%s", problem.Message)
		d.Line, d.Remedy = problem.Line, p.Shell.Commandf("${EDITOR:-vi} %s", name)
	}
}

// withoutGit stands in for the checks that need a repository.
func (p projectChecker) withoutGit(cause error) func(context.Context, *diagnose.Check) error {
	return func(_ context.Context, c *diagnose.Check) error {
		c.Addf(stream.Warn, "no-repository", "", "attributes, hooks and secrets were not examined: %v", cause).Remedy = p.Shell.Commandf("git init")
		return nil
	}
}

// checkGit checks that git neither ignores nor rewrites a recorded file. It asks git
// itself, since its rules may stand in any of several files.
func (p projectChecker) checkGit(ctx context.Context, c *diagnose.Check) error {
	if err := p.checkAttributes(ctx, c); err != nil {
		return err
	}
	if err := p.checkIgnored(ctx, c); err != nil {
		return err
	}
	c.Passf("git", "git ignores no recorded file, and will change no byte of one")
	return nil
}

func (p projectChecker) checkAttributes(ctx context.Context, c *diagnose.Check) error {
	// An original may have CRLF of its own, so for it even eol=lf is a change.
	for _, kind := range []struct {
		name, sample, rule string
		allowsLF           bool
	}{
		{"captures", project.Raw + "/page.md", project.Raw + "/* text eol=lf", true},
		{"originals", project.Originals + "/page.html", project.Originals + "/** -text", false},
		{"a prior", project.Prior, project.Prior + " text eol=lf", true},
		{"timestamps", project.Checkpoints + "/seal.tsr", project.Checkpoints + "/*.tsr -text", false},
	} {
		said, err := p.repo.Output(ctx, "check-attr", "text", "eol", "--", kind.sample)
		if err != nil {
			return err
		}
		if !strings.Contains(said, ": text: unset") && (!kind.allowsLF || !strings.Contains(said, ": eol: lf")) {
			c.Addf(stream.Warn, "attributes", ".gitattributes", "git may rewrite the line endings of %s, which breaks the hashes", kind.name).
				Remedy = p.Shell.Commandf(`printf '\n%%s\n' %s >> .gitattributes`, kind.rule)
		}
	}
	return nil
}

func (p projectChecker) checkIgnored(ctx context.Context, c *diagnose.Check) error {
	ignored, err := p.listFiles(ctx, "--others", "--ignored", "--exclude-standard", "--", project.Research, ".gitattributes")
	if err != nil {
		return err
	}
	needed := []string{".gitattributes", project.Plan, project.Kit, project.Discovery, project.Evidence, project.Sources, project.Map, project.Prior, project.Brief, project.Checkpoint}
	var captures []string
	for _, name := range ignored {
		switch dir := path.Dir(name); {
		case name == project.Ledger:
			c.Addf(stream.Fail, "ledger-ignored", name, "git ignores the ledger, so it will not travel").Remedy = p.Shell.Commandf("git add -f -- %s", name)
		case slices.Contains(needed, name), dir == project.Checkpoints && !strings.HasPrefix(path.Base(name), "."):
			c.Addf(stream.Fail, "file-ignored", name, "git ignores this file, so it will not travel").Remedy = p.Shell.Commandf("git add -f -- %s", name)
		case (dir == project.Raw || dir == project.Originals) && !strings.HasPrefix(path.Base(name), "."):
			captures = append(captures, name)
		}
	}
	if len(captures) > 0 {
		c.Addf(stream.Fail, "captures-ignored", captures[0], "git ignores %s under %s, which will not travel; git check-ignore -v FILE names the rule", plain.Count(len(captures), "recorded file"), project.Raw).
			Remedy = p.Shell.Commandf("git add -f -- %s", project.Raw+"/[!.]*")
	}
	return nil
}

// listFiles returns what "git ls-files" does, from the project's root.
func (p projectChecker) listFiles(ctx context.Context, args ...string) ([]string, error) {
	listed, err := p.repo.Output(ctx, append([]string{"ls-files", "-z"}, args...)...)
	return slices.Compact(strings.FieldsFunc(listed, func(r rune) bool { return r == 0 })), err
}
