package check

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory, but the collector counts it.
var ballast []byte

// tuneCollector lets the heap outgrow what is live by 15%, and 24 MB. Nearly all
// of a corpus's index lives to the end, so the default would double a large one,
// and collect a small one many times. A memory limit would thrash on a larger one still.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" && ballast == nil {
		ballast = make([]byte, 160<<20)
		debug.SetGCPercent(15)
	}
}
