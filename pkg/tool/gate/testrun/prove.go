package testrun

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/git"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// Refusal is a run that proves nothing. Scripts match Reason, so it never changes.
type Refusal struct{ Reason, Message, Remedy string }

func (r *Refusal) Error() string { return r.Message }

// The reasons of a [Refusal].
const (
	ProgramMissing = "program-missing"
	TimedOut       = "timed-out"
	Crashed        = "crashed"
	NoTests        = "no-tests"
	TestsFailed    = "tests-failed"
	JudgeFailed    = "judge-failed"
	TreeChanged    = "tree-changed"
)

var remedies = map[string]string{
	ProgramMissing: "install it, or mend verify in research/kit.json",
	TimedOut:       "find what hangs, or raise verify.timeoutSeconds in research/kit.json",
	Crashed:        "see its output for the cause",
	NoTests:        "see that verify.command runs tests, and name its JUnit report in verify.junit",
	TestsFailed:    "make them pass, and run again",
	JudgeFailed:    "see its output for what it wants",
	TreeChanged:    "leave the files alone during the run; if the tests write them, list them in .gitignore",
}

func refusef(reason, format string, args ...any) error {
	return &Refusal{reason, fmt.Sprintf(format, args...), remedies[reason]}
}

// Prove runs the suite, with all that it prints going to output, and stores the
// proof. If the run does not pass, the error is a [*Refusal].
func (s Suite) Prove(ctx context.Context, output *os.File) (*Proof, error) {
	if err := ignoreMissing(os.Remove(s.storePath())); err != nil {
		return nil, err
	}
	before, err := s.Content(ctx)
	if err != nil {
		return nil, err
	}
	tests, err := s.run(ctx, output)
	if err != nil {
		return nil, err
	}
	after, err := s.Content(ctx)
	if err != nil {
		return nil, err
	}
	if err := requireUnchanged(before, after); err != nil {
		return nil, err
	}
	proof := &Proof{time.Now().UTC().Truncate(time.Second), s.Command, s.Judge, s.JUnit, tests, after}
	return proof, s.store(proof)
}

func requireUnchanged(before, after git.Files) error {
	changed := slices.DeleteFunc(after.Changes(before), func(path string) bool { return before[path] == "" })
	if len(changed) > 0 {
		return refusef(TreeChanged, "%s changed during the run", Summarize(changed))
	}
	return nil
}

// Summarize names the first few of some paths.
func Summarize(paths []string) string {
	const shown = 3
	names := strings.Join(paths[:min(shown, len(paths))], ", ")
	if len(paths) > shown {
		return fmt.Sprintf("%s and %d more", names, len(paths)-shown)
	}
	return names
}

// run runs the command and then the judge, and returns how many tests passed.
func (s Suite) run(ctx context.Context, output *os.File) (tests int, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	if s.JUnit == "" {
		err = s.runWithoutReport(ctx, output)
	} else {
		tests, err = s.runWithReport(ctx, output)
	}
	if err != nil || len(s.Judge) == 0 {
		return tests, err
	}
	return tests, s.execute(ctx, "verify.judge", s.Judge, output).refusal(JudgeFailed)
}

func (s Suite) runWithoutReport(ctx context.Context, output *os.File) error {
	var summary summaryReader
	if err := s.execute(ctx, "verify.command", s.Command, io.MultiWriter(&summary, output)).refusal(TestsFailed); err != nil {
		return err
	}
	return summary.refusal()
}

func (s Suite) runWithReport(ctx context.Context, output *os.File) (tests int, err error) {
	report, err := s.ReportPath()
	if err != nil {
		return 0, err
	}
	report = filepath.Join(s.Worktree.Dir, report)
	// What an earlier run wrote must not speak for this one.
	if err := ignoreMissing(os.Remove(report)); err != nil {
		return 0, err
	}
	end := s.execute(ctx, "verify.command", s.Command, output)
	if end.err != nil {
		return 0, end.err
	}
	count, unreadable := readReport(report)
	// Some runners exit with the number of failures, which can look like a shell's own codes.
	if count.failed > 0 {
		return 0, refusef(TestsFailed, "%d of %s failed", count.failed, plain.Count(count.failed+count.passed, "test"))
	}
	if err := end.abnormal(); err != nil {
		return 0, err
	}
	switch {
	case unreadable != nil && end.code != 0:
		return 0, refusef(Crashed, "verify.command exited with %d, and %s %v", end.code, s.JUnit, unreadable)
	case unreadable != nil:
		return 0, refusef(NoTests, "%s %v", s.JUnit, unreadable)
	case count.passed == 0:
		return 0, refusef(NoTests, "%s shows no test that ran, and %d skipped", s.JUnit, count.skipped)
	}
	return count.passed, end.refusal(TestsFailed)
}
