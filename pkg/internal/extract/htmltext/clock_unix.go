//go:build unix

package htmltext

import (
	"syscall"
	"time"
)

// cpuTime is a clock that runs only while this process has a core.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for other arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
