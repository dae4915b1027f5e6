package check

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomyHeap is how far the heap may grow at the usual pace.
const roomyHeap = 410 << 20

// ballast is never touched, so it takes no memory, but the collector counts it.
// That spares a small corpus the many collections of a small heap.
var ballast []byte

// tuneCollector keeps a large corpus from doubling. Nearly all of its index lives
// to the end, so past roomyHeap the heap outgrows what is live by 15% only.
// A fixed memory limit would thrash on a larger corpus still.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" && ballast == nil {
		ballast = make([]byte, 16<<20)
		setPace(struct{}{})
	}
}

// setPace runs again after each collection, which frees its sentinel.
func setPace(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(min(max(int(100*roomyHeap/max(live[0].Value.Uint64(), 1<<20))-100, 15), 100))
	runtime.AddCleanup(new(*int), setPace, struct{}{})
}
