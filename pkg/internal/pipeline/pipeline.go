// Package pipeline runs the embedded bash pipelines, and the binaries that
// stand beside "cite".
package pipeline

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/scripts"
)

// PrintFlag returns the flag that shows a pipeline in place of running it.
func PrintFlag() cli.Flag {
	return &cli.BoolFlag{Name: "print", Usage: "print the pipeline's script, to copy and change", HideDefault: true}
}

// Script returns a pipeline as one script that needs no other file.
func Script(name string) string {
	const sourcing = `. "$(dirname "$0")/finish.sh"` + "\n"
	read := func(file string) string {
		text, err := scripts.Files.ReadFile(file)
		if err != nil {
			panic(err) // the names are constants
		}
		return string(text)
	}
	finish := strings.TrimPrefix(read("finish.sh"), "# shellcheck shell=bash\n")
	return strings.Replace(read(name+".sh"), sourcing, finish, 1)
}

// Print writes a pipeline's script to standard output.
func Print(call *command.Call, name string) error {
	_, err := call.Out.Buffer.WriteString(Script(name))
	return err
}

// Run runs a pipeline, and returns its exit code as a [command.Exit]. The
// arguments and the settings reach it as data, never as part of the script.
func Run(ctx context.Context, call *command.Call, name string, args ...string) error {
	bash, err := exec.LookPath("bash")
	if err != nil {
		return failure.New("no-bash", "the pipelines need bash, which is not on PATH").
			WithRemedy("install bash; on Windows it comes with Git")
	}
	// After an interrupt the stages drain, so the context must not kill them.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), bash, append([]string{"-c", Script(name), "cite " + name}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Env = append(append(os.Environ(), call.Settings.Environ()...),
		"PATH="+searchPath(),
		"FORMAT="+string(call.Out.Format),
		"JQ="+call.Flags.String("jq"),
		"STRICT="+switchValue(call, "strict"),
		"ALL="+switchValue(call, "all"),
	)
	if runtime.GOOS != "windows" { // there an interrupt reaches the whole console
		lifeline, held, err := os.Pipe()
		if err != nil {
			return err
		}
		defer lifeline.Close()
		defer held.Close()
		defer context.AfterFunc(ctx, func() { held.Close() })()
		cmd.ExtraFiles, cmd.Env = []*os.File{lifeline}, append(cmd.Env, command.LifelineVariable+"=3")
	}
	return exitOf(ctx, cmd.Run())
}

func switchValue(call *command.Call, flag string) string {
	if call.Flags.Bool(flag) {
		return "1"
	}
	return ""
}

func exitOf(ctx context.Context, err error) error {
	exit, ended := errors.AsType[*exec.ExitError](err)
	switch {
	case ended && exit.ExitCode() >= 0:
		return command.Exit(exit.ExitCode())
	case ended && ctx.Err() != nil:
		return ctx.Err()
	}
	return err
}
