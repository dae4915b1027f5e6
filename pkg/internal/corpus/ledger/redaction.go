package ledger

import (
	"cmp"
	"fmt"
)

// ReasonRedacted is the stable word for a page or a capture that was redacted.
const ReasonRedacted = "capture-redacted"

// addRedaction leaves the page with no newest capture if it removes that one:
// an older text must not pass for the current one.
func (x *Index) addRedaction(key string, e *Entry) {
	x.redactions[e.Raw], x.barred[key] = e, e
	if page := x.pages[key]; page != nil && page.Capture.Raw == e.Raw {
		delete(x.pages, key)
	}
}

// Redaction returns the entry that redacted a capture file, or nil.
func (x *Index) Redaction(file string) *Entry { return x.redactions[file] }

// Barred returns the redaction that keeps the URL with this key from being
// collected, or nil. A fetch that was forced since lifts it.
func (x *Index) Barred(key string) *Entry { return x.barred[cmp.Or(x.redirects[key], key)] }

// Removed returns, by file, the redaction of each capture and original that
// should be gone. An original stays while any capture that is kept names it.
func (l *Ledger) Removed() map[string]*Entry {
	redactions, removed := map[string]*Entry{}, map[string]*Entry{}
	for _, e := range l.Entries {
		if e.Op == Redact {
			redactions[e.Raw] = e
		}
	}
	for _, e := range l.Entries {
		if redaction := redactions[e.Raw]; e.Op == Scrape && redaction != nil {
			removed[e.Raw], removed[e.Source] = redaction, redaction
		}
	}
	for _, e := range l.Entries {
		if e.Op == Scrape && redactions[e.Raw] == nil {
			delete(removed, e.Source)
		}
	}
	delete(removed, "")
	return removed
}

// RedactionNotice says what a redact entry did, for people.
func (e *Entry) RedactionNotice() string {
	return fmt.Sprintf("%s was redacted on %s: %s", cmp.Or(e.ID, e.Raw), Day(e.At), e.Reason)
}
