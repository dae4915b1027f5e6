package fleet

import (
	"slices"
	"testing"
)

func TestWorkerOnlyFlags(t *testing.T) {
	got := workerOnlyFlags("--wayback may have xn--bcher-kva.example; raise --timeout, use --transport http, or pass FILE --as URL")
	if want := []string{"--wayback", "--timeout"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
