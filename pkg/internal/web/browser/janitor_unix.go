//go:build unix

package browser

import (
	"io"
	"os/exec"
	"syscall"
)

// A janitor is a shell that waits for this process to die without warning, and
// then removes the profile and kills whatever is left of the browser.
//
// The two share a process group, which also keeps a terminal's first Ctrl-C
// from ending the pages in flight.
type janitor struct {
	shell    *exec.Cmd
	lifeline io.Closer // held, so that it is not collected and closed
}

// sweep gives the browser a moment to see its own pipe close, and to stop writing.
const sweep = `read -r _; sleep 2; rm -rf -- "$1"; kill -s KILL 0`

func startJanitor(profile string) (*janitor, error) {
	shell := exec.Command("/bin/sh", "-c", sweep, "citekit-janitor", profile) //nolint:noctx // it must outlive every context
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &janitor{shell: shell, lifeline: lifeline}, shell.Start()
}

func (j *janitor) adopt(browser *exec.Cmd) {
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: j.shell.Process.Pid}
}

// dismiss ends the janitor, and the browser's last processes with it.
func (j *janitor) dismiss() {
	_ = syscall.Kill(-j.shell.Process.Pid, syscall.SIGKILL) // they may be gone already
	_ = j.shell.Wait()                                      // it reports that signal
}
