package command

import (
	"os"
	"syscall"
)

// WidenPipe lets a stage that writes whole pages run ahead of its reader by
// several of them, where the usual pipe holds less than one.
func WidenPipe() {
	const size = 1 << 20 // the most that Linux grants by default
	if conn, err := os.Stdout.SyscallConn(); err == nil {
		// What is not a pipe, or may not grow, stays as it is.
		_ = conn.Control(func(fd uintptr) { _, _, _ = syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_SETPIPE_SZ, size) })
	}
}
