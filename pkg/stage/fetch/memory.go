package fetch

import (
	"context"

	"golang.org/x/sync/semaphore"
)

const (
	// roomBytes bounds the bodies that are between their download and their record.
	roomBytes = 8 << 20
	// largePage is the size above which pages go through one at a time.
	largePage = 2 << 20
)

// A lease is one job's share of the room. Nothing is held while a body arrives,
// so a slow server keeps nobody out, and a slow reader times nobody out.
type lease struct {
	room *semaphore.Weighted
	held int64
}

// take waits for room for a body, in place of any earlier one.
func (l *lease) take(ctx context.Context, size int64) error {
	l.release()
	if size > largePage {
		size = min(max(size, roomBytes/2+1), roomBytes)
	}
	err := l.room.Acquire(ctx, size)
	if err == nil {
		l.held = size
	}
	return err
}

func (l *lease) release() {
	l.room.Release(l.held)
	l.held = 0
}
