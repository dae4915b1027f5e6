package pipeline

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/citekit/citekit/pkg/internal/sys/findbin"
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
