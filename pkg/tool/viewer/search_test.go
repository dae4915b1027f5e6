package viewer

import (
	"fmt"
	"io"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestLongSearchLetsKeysAndRecordsIn(t *testing.T) {
	const hits = scanStep + 100
	in, out := io.Pipe()
	t.Cleanup(func() { out.CloseWithError(io.EOF) })
	r := newHarness(t, in, 72, 12)
	hit := func(rank int) {
		if _, err := fmt.Fprintf(out, `{"type":"hit","q":"a","url":"file:page%d","rank":%d}`+"\n", rank, rank); err != nil {
			t.Fatal(err)
		}
	}
	for i := range hits {
		hit(i + 2)
	}
	r.awaitRecords(hits)
	last := fmt.Sprint("page", hits+1)

	r.keys("/" + last + "\n")
	r.shows("searching", true)
	stale := r.scan.next()
	r.keys("j")
	r.Update(stale)
	r.shows(" 2/", true)
	r.shows("searching", false)

	_, step := r.Update(tea.KeyPressMsg{Code: 'n', Text: "n"})
	hit(1) // moves every other down
	r.awaitRecords(hits + 1)
	r.Update(step())
	if line, _ := r.selection(); !strings.Contains(line, last) {
		t.Errorf("the search ended on %q", line)
	}

	r.keys("/zebra\n")
	r.finishSearch()
	r.shows("not found: zebra", true)
}
