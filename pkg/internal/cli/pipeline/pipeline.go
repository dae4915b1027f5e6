// Package pipeline runs the embedded bash pipelines, and the binaries that
// stand beside "cite".
package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/stream"
	"github.com/citekit/citekit/scripts"
)

// PrintFlag returns the flag that shows a pipeline in place of running it.
func PrintFlag() cli.Flag {
	return &cli.BoolFlag{Name: "print", Usage: "print the bash script that this command runs, and stop", HideDefault: true}
}

// DocumentFlags returns the flags of a pipeline that ends in a document.
func DocumentFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "`FILE`: write to this file; its extension sets the default format", TakesFile: true},
		&cli.BoolFlag{Name: "all", Usage: "also list what passed", HideDefault: true},
		PrintFlag(),
	}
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
	format, output := string(call.Out.Format), call.Flags.String("output")
	if output != "" {
		format = call.Flags.String("format") // the file's name may choose it
	}
	return withRunLog(call, name, args, func(environ []string) error {
		return run(ctx, call, name, args, func(cmd *exec.Cmd) {
			cmd.Stdout = os.Stdout
			cmd.Env = append(append(cmd.Env, environ...), "FORMAT="+format, "JQ="+call.Flags.String("jq"), "OUTPUT="+output)
		})
	})
}

// Records is [Run] for a tool that reads the pipeline's stream itself.
func Records(ctx context.Context, call *command.Call, name string, args ...string) ([]stream.Line, error) {
	var output bytes.Buffer
	exit := run(ctx, call, name, args, func(cmd *exec.Cmd) {
		cmd.Stdout, cmd.Env = &output, append(cmd.Env, "FORMAT="+string(command.JSONL), "JQ=", "OUTPUT=")
	})
	lines, err := readLines(&output)
	return lines, cmp.Or(err, exit)
}

func readLines(output io.Reader) (lines []stream.Line, err error) {
	for reader := stream.NewReader(output); ; {
		line, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
}

func run(ctx context.Context, call *command.Call, name string, args []string, setOutput func(*exec.Cmd)) error {
	bash, err := exec.LookPath("bash")
	if err != nil {
		return failure.New("no-bash", "the pipelines need bash, which is not on PATH").
			WithRemedy("install bash; on Windows it comes with Git")
	}
	// After an interrupt the stages drain, so the context must not kill them.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), bash, append([]string{"-c", Script(name), "cite " + name}, args...)...)
	cmd.Stdin, cmd.Stderr = os.Stdin, os.Stderr
	cmd.Env = append(append(os.Environ(), call.Settings.Environ()...),
		"PATH="+searchPath(),
		"STRICT="+switchValue(call, "strict"),
		"ALL="+switchValue(call, "all"),
	)
	setOutput(cmd)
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
	return exitError(ctx, cmd.Run())
}

func switchValue(call *command.Call, flag string) string {
	if call.Flags.Bool(flag) {
		return "1"
	}
	return ""
}

// exitError turns a child's exit status into a [command.Exit].
func exitError(ctx context.Context, err error) error {
	exit, ended := errors.AsType[*exec.ExitError](err)
	switch {
	case ended && exit.ExitCode() >= 0:
		return command.Exit(exit.ExitCode())
	case ended && ctx.Err() != nil:
		return ctx.Err()
	}
	return err
}
