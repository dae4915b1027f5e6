//go:build unix

package browser

import (
	"io"
	"os/exec"
	"syscall"
)

// A cleanupProcess is a shell that waits for this process to die without warning, and
// then removes the profile and kills whatever is left of the browser.
//
// The two share a process group, which also keeps a terminal's first Ctrl-C
// from ending the pages in flight.
type cleanupProcess struct {
	shell *exec.Cmd
	stdin io.Closer // held, so that it is not collected and closed
}

// cleanupScript gives the browser a moment to see its own pipe close, and to stop writing.
const cleanupScript = `read -r _; sleep 2; rm -rf -- "$1"; kill -s KILL 0`

func startCleanupProcess(profile string) (*cleanupProcess, error) {
	shell := exec.Command("/bin/sh", "-c", cleanupScript, "citekit-cleanup", profile) //nolint:noctx // it must outlive every context
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &cleanupProcess{shell: shell, stdin: lifeline}, shell.Start()
}

func (j *cleanupProcess) addToGroup(browser *exec.Cmd) {
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: j.shell.Process.Pid}
}

// stop kills the shell, and the browser's last processes with it.
func (j *cleanupProcess) stop() {
	_ = syscall.Kill(-j.shell.Process.Pid, syscall.SIGKILL) // they may be gone already
	_ = j.shell.Wait()                                      // it reports that signal
}
