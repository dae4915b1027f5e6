//go:build unix

package fleet

import "syscall"

// ownGroup keeps a terminal's interrupt from a child, which is to finish its work.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
