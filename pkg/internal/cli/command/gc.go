package command

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// GC tunes the garbage collector for one command. Set either SoftHeap, or
// Percent with an optional MemoryLimit.
type GC struct {
	// Percent is as GOGC. A high one trades memory for time.
	Percent int
	// MemoryLimit is as GOMEMLIMIT, in bytes.
	MemoryLimit int64
	// SoftHeap is for a command that keeps nearly all it allocates. Up to this
	// many bytes the heap may double between collections, and past it grow by
	// 15% only. A fixed limit would thrash on input that cannot fit under it.
	SoftHeap uint64
}

// Apply tunes the collector, unless the user has set GOGC or GOMEMLIMIT.
func (g GC) Apply() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	if g.Percent != 0 {
		debug.SetGCPercent(g.Percent)
	}
	if g.MemoryLimit != 0 {
		debug.SetMemoryLimit(g.MemoryLimit)
	}
	if g.SoftHeap != 0 && ballast == nil {
		ballast = make([]byte, 16<<20)
		paceToward(g.SoftHeap)
	}
}

// RaiseLimit adds extra bytes to the MemoryLimit that [GC.Apply] set, until
// restore is called. Calls must not overlap. A limit of the user's own stands.
func (g GC) RaiseLimit(extra int64) (restore func()) {
	if debug.SetMemoryLimit(-1) != g.MemoryLimit {
		return func() {}
	}
	debug.SetMemoryLimit(g.MemoryLimit + extra)
	return func() { debug.SetMemoryLimit(g.MemoryLimit) }
}

// ballast spares a small heap its many collections. The collector counts it,
// but it is never touched, so it takes no memory.
var ballast []byte

// paceToward sets the GC percentage from the live heap. It runs again after
// each collection, which frees its sentinel.
func paceToward(softHeap uint64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(min(max(int(100*softHeap/max(live[0].Value.Uint64(), 1<<20))-100, 15), 100))
	runtime.AddCleanup(new(*int), paceToward, softHeap)
}
