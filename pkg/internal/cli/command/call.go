package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/runlog"
	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/scratch"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/internal/sys/suggest"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

const (
	exitNo          = 1
	exitBroken      = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// Exit is an error that only sets the exit code: all has been said already.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// ErrNo ends a command whose answer is no.
const ErrNo = Exit(exitNo)

// CodeOf returns the exit code that an error alone would give a command.
func CodeOf(err error) int {
	switch exit, decided := errors.AsType[Exit](err); {
	case decided:
		return int(exit)
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case err != nil:
		return exitBroken
	}
	return 0
}

// Call is one run of a command. Its methods may be called from any goroutine.
type Call struct {
	// Stage is the name that its skips and failures carry, such as "fetch".
	Stage    string
	Args     []string
	Flags    *cli.Command
	Settings *settings.Values
	Out      *Output
	// Journal takes what only a saved run keeps. Outside one it is nil, and ignores all.
	Journal *runlog.Journal

	name       string
	began      time.Time
	waited     atomic.Int64 // for input, in nanoseconds
	itemFailed atomic.Bool
	broken     atomic.Bool
}

func newCall(spec Spec) *Call {
	return &Call{
		Stage: strings.TrimPrefix(spec.Name, "cite-"),
		name:  spec.Name,
		began: time.Now(),
		Out:   newOutput(defaultFormat(spec.formats())),
	}
}

// setName records the command's full name, and its stage: "trust" for "cite trust
// add".
func (c *Call) setName(flags *cli.Command) {
	c.name = flags.FullName()
	tool := strings.TrimPrefix(strings.TrimPrefix(c.name, "cite "), "cite-")
	c.Stage, _, _ = strings.Cut(tool, " ")
}

func (c *Call) prepare(spec Spec, flags *cli.Command) (err error) {
	c.setName(flags)
	c.Flags, c.Args = flags, flags.Args().Slice()
	if err := c.Out.configure(spec.formats(), flags.String("format"), flags.String("jq")); err != nil {
		return err
	}
	if dir := flags.String("C"); dir != "" {
		if err := os.Chdir(dir); err != nil {
			return c.Usagef("-C %s: %v", dir, errors.Unwrap(err))
		}
	}
	if spec.OwnSettings || spec.Verbatim || len(spec.Commands) > 0 {
		c.Settings = settings.Defaults()
		return nil
	}
	if c.Settings, err = settings.Load(); err != nil {
		return err
	}
	scratch.Sweep(os.TempDir())
	c.Journal = runlog.Join(c.Settings.Secrets(), c.Warnf)
	return c.applyFlags(spec.Settings)
}

func (c *Call) applyFlags(stages settings.Stages) error {
	for _, s := range c.Settings.All() {
		if s.Stages&stages == 0 || !c.Flags.IsSet(s.Name) {
			continue
		}
		var text string
		switch {
		case s.IsSwitch():
			text = strconv.FormatBool(c.Flags.Bool(s.Name))
		case s.IsList():
			text = strings.Join(c.Flags.StringSlice(s.Name), "\n")
		default:
			text = c.Flags.String(s.Name)
		}
		if err := s.Set(text, settings.FromFlag, "--"+s.Name); err != nil {
			return err
		}
	}
	return nil
}

// Usagef returns an error about how the command was called.
func (c *Call) Usagef(format string, args ...any) error {
	return failure.New(failure.Usage, format, args...).WithRemedy("see %s --help", c.name)
}

// ShowHelp ends a command that was not told what to do.
func (c *Call) ShowHelp() error {
	printHelp(os.Stderr, "", c.Flags)
	return Exit(exitBroken)
}

// UnknownCommand returns the error for a first argument that names no subcommand.
func (c *Call) UnknownCommand() error {
	var names []string
	for _, sub := range c.Flags.VisibleCommands() {
		names = append(names, sub.Name)
	}
	const few = 12
	hint := suggest.Hint(c.Args[0], names)
	if len(names) > few {
		hint = suggest.HintOr(c.Args[0], names, "see "+c.name+" --help")
	}
	return failure.New(failure.Usage, "there is no command %q", c.Args[0]).WithRemedy("%s", hint)
}

// Skip writes a skip in place of line.
func (c *Call) Skip(line stream.Line, skip stream.Skip) error {
	skip.Stage = c.Stage
	return c.Out.Replace(line, skip)
}

// Fail writes the failure of one item in place of line, and counts it toward
// the exit code. A fatal one is named on standard error too.
func (c *Call) Fail(line stream.Line, failed stream.Failure) error {
	failed.Stage = c.Stage
	c.itemFailed.Store(true)
	if failed.Fatal {
		c.broken.Store(true)
		c.printFailure(failed)
		if c.Out.Format != JSONL {
			return nil
		}
	}
	return c.Out.Replace(line, failed)
}

// Broken reports whether this command has written a fatal failure.
func (c *Call) Broken() bool { return c.broken.Load() }

// Warnf tells the user something on standard error.
func (c *Call) Warnf(format string, args ...any) {
	message := plain.Clean(fmt.Sprintf(format, args...))
	printer := terminal.NewPrinter(os.Stderr, os.Stderr)
	for line := range strings.SplitSeq(message, "\n") {
		printer.Line(terminal.Plain.Of("%s: %s", c.name, line))
	}
}

// printFailure writes a failure and its remedy to standard error.
func (c *Call) printFailure(failed stream.Failure) {
	c.Warnf("%s", failed.Message)
	if failed.Remedy != "" {
		c.Warnf("hint: %s", failed.Remedy)
	}
}

// exit ends the process, and tells a saved run how long it took.
func (c *Call) exit(code int) {
	c.Journal.Close(runlog.Stage{
		Name: c.Stage, Exit: code,
		Seconds: runlog.Seconds(time.Since(c.began)), Waited: runlog.Seconds(time.Duration(c.waited.Load())),
	})
	os.Exit(code)
}

// finish reports how the run ended, and returns the exit code.
func (c *Call) finish(ctx context.Context, err error) int {
	exit, decided := errors.AsType[Exit](err)
	if decided || errors.Is(err, context.Canceled) && ctx.Err() != nil {
		err = nil
	}
	if flushed := c.Out.Flush(); err == nil {
		err = flushed
	}
	if isClosedPipe(err) {
		return exitClosedPipe
	}
	if err != nil {
		failed := failure.Record(c.Stage, err)
		failed.Fatal = true
		// Standard output may be what broke; standard error has the cause.
		_ = c.Fail(stream.Line{}, failed)
		_ = c.Out.Flush()
	}
	switch {
	case c.broken.Load():
		return exitBroken
	case decided && exit != ErrNo:
		return int(exit)
	case ctx.Err() != nil:
		return exitInterrupted
	case decided, c.itemFailed.Load() && (len(c.Args) > 0 || c.Flags.Bool("strict")):
		return exitNo
	}
	return 0
}
