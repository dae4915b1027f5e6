//go:build !unix

package browser

import "os/exec"

// There is no cleanup process here. If this process is killed, the browser still exits
// when its pipe closes, but its profile stays until a later run sweeps it.
type cleanupProcess struct{}

func startCleanupProcess(string) (*cleanupProcess, error) { return &cleanupProcess{}, nil }

func (*cleanupProcess) addToGroup(*exec.Cmd) {}

func (*cleanupProcess) stop() {}
