package gate

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/policy"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/pkg/tool/gate/testrun"
)

func proveCommand() command.Spec {
	return command.Spec{
		Name:    "prove",
		Summary: "run the project's tests, and keep the proof for the commit gate",
		Description: `It runs verify.command of research/kit.json, and then verify.judge. What they
print goes to standard error. The proof holds until any file is edited.`,
		Example: "cite gate prove && git commit -a",
		Run:     prove,
	}
}

type proofRecord struct {
	At    time.Time `json:"at"`
	Files int       `json:"files"`
	Tests int       `json:"tests,omitempty"`
}

func (proofRecord) RecordType() stream.Type { return "proof" }

func prove(ctx context.Context, call *command.Call) error {
	suite, err := openSuite(ctx)
	if err != nil {
		return err
	}
	proved, err := suite.Prove(ctx, os.Stderr)
	if refusal, ok := errors.AsType[*testrun.Refusal](err); ok {
		if err := call.Fail(stream.Line{}, stream.Failure{Reason: refusal.Reason, Message: refusal.Message, Remedy: refusal.Remedy}); err != nil {
			return err
		}
		return command.ErrNo
	} else if err != nil {
		return err
	}
	if proved.Tests == 0 {
		call.Warnf("the tests were not counted; to count them, name their JUnit report in verify.junit")
	}
	if call.Out.Format != command.Text {
		return call.Out.Write(proofRecord{proved.At, len(proved.Files), proved.Tests})
	}
	passed := "verify.command"
	if proved.Tests > 0 {
		passed = plain.Count(proved.Tests, "test")
	}
	call.Out.Text.Line(terminal.Label(terminal.Green, "proved"), terminal.Plain.Of("%s passed on %s", passed, plain.Count(len(proved.Files), "file")))
	return call.Out.Text.Err()
}

func openSuite(ctx context.Context) (testrun.Suite, error) {
	root, err := project.Require()
	if err != nil {
		return testrun.Suite{}, err
	}
	tree, err := corpus.OpenTree(root)
	if err != nil {
		return testrun.Suite{}, err
	}
	kit, problems := policy.Read(tree)
	if len(problems) > 0 {
		return testrun.Suite{}, failure.New("bad-policy", "%s", problems[0].In(project.Kit)).WithRemedy("mend that line")
	}
	if len(kit.Verify.Command) == 0 {
		return testrun.Suite{}, failure.New("no-command", "%s names no tests to run", project.Kit).
			WithRemedy(`add them, as in {"verify": {"command": "make test"}}`)
	}
	worktree, err := git.Open(ctx, root)
	return testrun.Suite{Worktree: worktree, Root: root, Verify: kit.Verify}, err
}
