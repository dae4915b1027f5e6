//go:build !unix

package browser

import "os/exec"

// There is no janitor here. If this process is killed, the browser still exits
// when its pipe closes, but its profile stays in the temporary folder.
type janitor struct{}

func startJanitor(string) (*janitor, error) { return &janitor{}, nil }

func (*janitor) adopt(*exec.Cmd) {}

func (*janitor) dismiss() {}
