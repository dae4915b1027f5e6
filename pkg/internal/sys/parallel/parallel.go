// Package parallel spreads work that needs the processor over its cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do with every item, several at a time.
func Each[T any](items []T, do func(T)) { Times(len(items), func(i int) { do(items[i]) }) }

// Times calls do with every number from 0 to n-1, several at a time.
func Times(n int, do func(int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(taken.Add(1)); i <= n; i = int(taken.Add(1)) {
				do(i - 1)
			}
		})
	}
	workers.Wait()
}
