//go:build unix

package htmltext

import (
	"syscall"
	"time"
)

// workTime is a clock that runs only while this process has a core.
func workTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for other arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
