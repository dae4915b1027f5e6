package queue

import (
	"context"
	"testing"
	"time"
)

func TestEachRequestHasItsOwnDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	_ = new(Conn).retry(ctx, func(ctx context.Context) error {
		if deadline, _ := ctx.Deadline(); time.Until(deadline) > requestTimeout {
			t.Errorf("a lost request would be waited for until %v", deadline)
		}
		return nil
	})
}
