package documents

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/text/markdown"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Timeline returns TIMELINE.md: each entry of the ledger, by day.
func Timeline(r *status.Research) string {
	var page strings.Builder
	page.WriteString(titleLine("Timeline", r))
	if len(r.Ledger.Entries) == 0 {
		return page.String() + "Nothing has been collected yet.\n" + checksSection(r)
	}
	page.WriteString("Made from the ledger by `cite render timeline`, which replaces any edit. Times are UTC.\n")
	history := pageHistory{rows: map[string]rules.EvidenceFacts{}, latest: map[string]string{}}
	for _, e := range r.Facts.Evidence {
		if e.Capture != "" {
			history.rows[e.Capture] = e
		}
	}
	heading := ""
	for _, entry := range chronological(r.Ledger.Entries) {
		day, clock := dayAndTime(entry)
		if day != heading {
			heading = day
			page.WriteString("\n## " + day + "\n\n" + markdown.TableHeader("Time", "Entry", "Event", "Row", "Page"))
		}
		page.WriteString(history.row(clock, entry))
	}
	return page.String() + checksSection(r)
}

// chronological sorts by the time of fetching, which is not the order of recording.
func chronological(entries []*ledger.Entry) []*ledger.Entry {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *ledger.Entry) int {
		first, _ := ledger.ParseTime(a.At) // the undated come first
		second, _ := ledger.ParseTime(b.At)
		return first.Compare(second)
	})
}

func dayAndTime(e *ledger.Entry) (day, clock string) {
	at, ok := ledger.ParseTime(e.At)
	switch {
	case !ok:
		return "Undated", ""
	case len(e.At) == len(time.DateOnly):
		return e.At, ""
	}
	return at.UTC().Format(time.DateOnly), at.UTC().Format(time.TimeOnly)
}

// pageHistory follows pages through the ledger.
type pageHistory struct {
	rows   map[string]rules.EvidenceFacts // by capture file
	latest map[string]string              // each page's row so far
}

func (h pageHistory) row(clock string, e *ledger.Entry) string {
	row := h.rows[e.Raw]
	id := cmp.Or(row.ID, e.ID)
	return markdown.TableRow(clock, strconv.Itoa(e.Seq), markdown.EscapeDocument(withSourceLabel(h.event(e, id), e.Transport, e.Private)), markdown.EscapeDocument(id), markdown.DocumentLink(row.Title, urls.Redact(e.URL)))
}

func (h pageHistory) event(e *ledger.Entry, id string) string {
	switch e.Op {
	case ledger.Scrape:
		page := urls.Key(e.URL)
		earlier, seen := h.latest[page]
		h.latest[page] = id
		if id != "" && earlier == id { // as when two branches collected the same text
			return "captured again"
		} else if seen {
			return "changed since " + cmp.Or(earlier, "its last capture")
		}
		return "captured"
	case ledger.Confirm:
		return "unchanged"
	case ledger.Fail:
		return "failed: " + cmp.Or(e.Error, "no reason is recorded")
	case ledger.Redact:
		return "redacted: " + e.Reason
	case ledger.Retire:
		return "retired: " + ledger.RetiredNotice
	case ledger.Prior:
		return "prior registered"
	}
	return string(e.Op)
}
