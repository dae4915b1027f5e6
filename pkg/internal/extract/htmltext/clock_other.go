//go:build !unix

package htmltext

import "time"

// cpuTime stands in for a clock that runs only while this process has a core.
func cpuTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
