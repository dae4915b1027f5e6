package command

import (
	"math"
	"runtime/debug"
	"testing"
)

func TestGCYieldsToTheUser(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))
	gc := GC{Percent: 400, MemoryLimit: 1 << 30}
	for _, c := range []struct {
		gogc, gomemlimit string
		percent          int
		limit, raised    int64
	}{
		{"50", "", 100, math.MaxInt64, math.MaxInt64},
		{"", "2GiB", 100, math.MaxInt64, math.MaxInt64},
		{"", "", 400, 1 << 30, 1<<30 + 7},
	} {
		t.Setenv("GOGC", c.gogc)
		t.Setenv("GOMEMLIMIT", c.gomemlimit)
		gc.Apply()
		restore := gc.RaiseLimit(7)
		raised := debug.SetMemoryLimit(-1)
		restore()
		if percent, limit := debug.SetGCPercent(100), debug.SetMemoryLimit(-1); percent != c.percent || limit != c.limit || raised != c.raised {
			t.Errorf("%+v: percent %d, limit %d, raised %d", c, percent, limit, raised)
		}
	}
}
