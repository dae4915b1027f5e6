package command

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
)

// LifelineVariable names a descriptor that the stages of a pipeline inherit:
// the reading end of a pipe that only "cite" can write to. It closes when cite
// is interrupted or killed, which a shell would not pass on to them.
const LifelineVariable = "CITEKIT_LIFELINE"

// watchInterrupts returns a context that ends at the first interrupt. The
// second one quits.
func watchInterrupts() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	// With SIGPIPE handled, a write to a closed pipe fails and deferred work runs.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		<-signals
		os.Exit(exitInterrupted)
	}()
	if descriptor, err := strconv.Atoi(os.Getenv(LifelineVariable)); err == nil {
		_ = os.Unsetenv(LifelineVariable) // it cannot fail for a variable that is set
		// A panic exits 2, as if the stage had written its failure. A signal shows the pipeline that it died.
		debug.SetTraceback("crash")
		go func() {
			if _, err := io.Copy(io.Discard, os.NewFile(uintptr(descriptor), "lifeline")); err == nil {
				cancel()
			}
		}()
	}
	return ctx
}

func isClosedPipe(err error) bool {
	const errorBrokenPipe, errorNoData = syscall.Errno(109), syscall.Errno(232)
	written, ok := errors.AsType[*os.PathError](err)
	if !ok || written.Path != os.Stdout.Name() {
		return false
	}
	if runtime.GOOS == "windows" {
		return errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}
