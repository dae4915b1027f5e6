package fetch

import (
	"context"

	"golang.org/x/sync/semaphore"
)

const (
	// bodyMemoryBytes bounds the bodies that are between their download and their record.
	bodyMemoryBytes = 8 << 20
	// largePage is the size above which pages go through one at a time.
	largePage = 2 << 20
)

// A memoryReservation is one job's share of bodyMemoryBytes. Nothing is held while a body arrives,
// so a slow server keeps nobody out, and a slow reader times nobody out.
type memoryReservation struct {
	budget *semaphore.Weighted
	held   int64
}

// acquire waits for memory for a body, and gives up any that it held.
func (l *memoryReservation) acquire(ctx context.Context, size int64) error {
	l.release()
	if size > largePage {
		size = min(max(size, bodyMemoryBytes/2+1), bodyMemoryBytes)
	}
	err := l.budget.Acquire(ctx, size)
	if err == nil {
		l.held = size
	}
	return err
}

func (l *memoryReservation) release() {
	l.budget.Release(l.held)
	l.held = 0
}
