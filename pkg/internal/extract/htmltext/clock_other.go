//go:build !unix

package htmltext

import "time"

// workTime stands in for a clock that runs only while this process has a core.
func workTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
