package quota

import (
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func fresh(t *testing.T) Allowance {
	t.Helper()
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return Allowance{"test", Amount{10, 2}}
}

func wantLeft(t *testing.T, a Allowance, now time.Time, want Amount) {
	t.Helper()
	if left, err := a.Left(now); err != nil || left != want {
		t.Fatalf("left %v, %v; want %v", left, err, want)
	}
}

func wantRefusal(t *testing.T, a Allowance, want Amount, reason string) {
	t.Helper()
	if _, err := a.Reserve(t.Context(), want, noon); err == nil || failure.Record("", err).Reason != reason {
		t.Fatalf("reserving %v gave %v; want %s", want, err, reason)
	}
}

func TestReserveAndSettle(t *testing.T) {
	a, tomorrow := fresh(t), noon.AddDate(0, 0, 1)
	first, err := a.Reserve(t.Context(), Amount{8, 1}, noon)
	if err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, a, Amount{3, 0}, Spent)
	wantRefusal(t, a, Amount{0, 2}, Spent)
	wantLeft(t, a, noon, Amount{2, 1})
	wantLeft(t, Allowance{"other", a.Daily}, noon, a.Daily)

	if _, err := a.Reserve(t.Context(), a.Daily, tomorrow); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if err := first.Settle(t.Context(), Amount{5, 1}); err != nil {
			t.Fatal(err)
		}
		wantLeft(t, a, noon, Amount{5, 1})
		wantLeft(t, a, tomorrow, Amount{})
	}
}

func TestConcurrentReservations(t *testing.T) {
	a := fresh(t)
	var granted atomic.Int32
	var group sync.WaitGroup
	for range 12 {
		group.Go(func() {
			if _, err := a.Reserve(t.Context(), Amount{Pages: 2}, noon); err == nil {
				granted.Add(1)
			}
		})
	}
	group.Wait()
	if granted.Load() != 5 {
		t.Errorf("%d reservations of 2 were granted out of 10", granted.Load())
	}
}

func TestDamagedState(t *testing.T) {
	a := fresh(t)
	path, err := a.path()
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"", "null", "{", "[]", `{"2026-03-01":{"pages":-4}}`, `{"today":{}}`} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		wantRefusal(t, a, Amount{Pages: 1}, "allowance-unreadable")
	}
}
