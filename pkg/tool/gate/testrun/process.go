package testrun

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/git"
)

// The codes with which a shell tells what became of a program.
const (
	codeCannotRun = 126
	codeNotFound  = 127
	codeSignalled = 128 // plus the signal's number
	lastSignal    = 64
)

// exitStatus is how a program ended: with a code, or else with an error.
type exitStatus struct {
	name string
	code int
	err  error
}

// execute runs a program. When its time is up, its children are killed with it.
func (s Suite) execute(ctx context.Context, name string, words []string, output io.Writer) exitStatus {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.Root, git.EnvironWithout(git.HookVariables), output, output
	cmd.WaitDelay = time.Second // a child that was left running may hold the output open
	err := runAsGroup(cmd)
	end := exitStatus{name: name}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		end.err = refusef(TimedOut, "%s was stopped after %v", name, s.Timeout)
	case ctx.Err() != nil:
		end.err = ctx.Err()
	case cmd.ProcessState == nil:
		end.err = refusef(ProgramMissing, "%s cannot be started: %v", name, err)
	case crashed(cmd.ProcessState):
		end.err = refusef(Crashed, "%s crashed: %v", name, cmd.ProcessState)
	default:
		end.code = cmd.ProcessState.ExitCode()
	}
	return end
}

// abnormal returns the refusal for a program that did not run to its end.
func (e exitStatus) abnormal() error {
	switch {
	case e.code == codeCannotRun, e.code == codeNotFound:
		return refusef(ProgramMissing, "%s exited with %d: a program that it needs is missing, or cannot be run", e.name, e.code)
	case e.code > codeSignalled && e.code <= codeSignalled+lastSignal:
		return refusef(Crashed, "%s exited with %d: a program died of signal %d", e.name, e.code, e.code-codeSignalled)
	}
	return e.err
}

// refusal returns nil for a success, and gives an ordinary failure this reason.
func (e exitStatus) refusal(reason string) error {
	if err := e.abnormal(); err != nil || e.code == 0 {
		return err
	}
	return refusef(reason, "%s exited with %d", e.name, e.code)
}
