package testrun

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

func runAsGroup(cmd *exec.Cmd) error {
	cmd.Cancel = func() error {
		pid := strconv.Itoa(cmd.Process.Pid)
		if err := exec.CommandContext(context.Background(), "taskkill", "/T", "/F", "/PID", pid).Run(); err != nil {
			return cmd.Process.Kill()
		}
		return nil
	}
	return cmd.Run()
}

// crashed looks for the status of an unhandled exception.
func crashed(state *os.ProcessState) bool { return uint32(state.ExitCode())>>28 == 0xC }
