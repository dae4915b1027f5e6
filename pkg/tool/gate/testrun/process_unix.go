//go:build unix

package testrun

import (
	"os"
	"os/exec"
	"syscall"
)

func runAsGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // as a rule nothing is left to kill
	return err
}

func crashed(state *os.ProcessState) bool { return !state.Exited() }
