package pipeline

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/findbin"
	"github.com/citekit/citekit/pkg/stream"
)

// searchPath is PATH with this program's folder first, so that stages of one
// version work together.
func searchPath() string {
	if dir := findbin.Home(); dir != "" {
		return dir + string(os.PathListSeparator) + os.Getenv("PATH")
	}
	return os.Getenv("PATH")
}

// Exec runs a binary in place of this process, where the system can.
func Exec(ctx context.Context, path string, args []string) error {
	if runtime.GOOS != "windows" {
		return syscall.Exec(path, append([]string{filepath.Base(path)}, args...), os.Environ())
	}
	cmd := exec.CommandContext(context.WithoutCancel(ctx), path, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return exitError(ctx, cmd.Run())
}

// Filter passes records through one stage, with the caller's settings, and returns what it writes.
func Filter(ctx context.Context, call *command.Call, stage string, records []stream.Record) ([]stream.Line, error) {
	path, found := findbin.Find(stage)
	if !found {
		return nil, failure.New("not-installed", "%s is neither beside this program nor on PATH", stage).
			WithRemedy("install it beside the other commands")
	}
	var input, output bytes.Buffer
	writer := stream.NewWriter(&input)
	for _, record := range records {
		if err := writer.Write(record); err != nil {
			return nil, err
		}
	}
	if err := writer.Flush(); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, path)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = &input, &output, os.Stderr
	cmd.Env = append(os.Environ(), call.Settings.Environ()...)
	if err := cmd.Run(); err != nil {
		return nil, exitError(ctx, err)
	}
	return readLines(&output)
}

// Self runs this program with other arguments, and keeps only its complaints.
func Self(ctx context.Context, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, self, args...)
	cmd.Stderr = os.Stderr
	return exitError(ctx, cmd.Run())
}
