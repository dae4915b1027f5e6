package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/source/files"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// captureRef picks one capture of a page: it is a day, or the id of a row.
type captureRef string

// parseCaptureRef returns "" for text that is neither.
func parseCaptureRef(text string) captureRef {
	text = strings.ToUpper(strings.TrimSpace(text))
	if _, err := time.Parse(time.DateOnly, text); err != nil && !table.Evidence.ValidID(text) {
		return ""
	}
	return captureRef(text)
}

func (m captureRef) isRow() bool { return table.Evidence.ValidID(string(m)) }

// page is what the ledger holds of one address.
type page struct {
	snapshot *corpus.Snapshot
	url      string
	rows     map[string]*table.Row
	// entries are in order of time, which after a merge is not the ledger's.
	entries []*ledger.Entry
}

func findPage(s *corpus.Snapshot, root, name string) (*page, error) {
	if breaks := s.Ledger.Verify(ledger.Head{}); len(breaks) > 0 || len(s.Ledger.Unparsed) > 0 {
		return nil, failure.New("ledger-broken", "the ledger is damaged, so its days and hashes cannot be relied on").WithRemedy("cite doctor")
	}
	p := &page{snapshot: s, rows: s.RowsByCapture()}
	var err error
	if p.url, err = p.urlOf(root, name); err != nil {
		return nil, err
	}
	keys := []string{urls.Key(p.url)}
	if target := s.Index().Find(keys[0]); target != nil {
		keys = append(keys, urls.Key(target.Capture.URL))
	}
	for _, e := range s.Ledger.Entries {
		if _, listed := outcomes[e.Op]; listed && (slices.Contains(keys, urls.Key(e.URL)) || urls.Key(e.AskedURL()) == keys[0]) {
			p.entries = append(p.entries, e)
		}
	}
	if len(p.entries) == 0 {
		return nil, failure.New("not-collected", "the ledger has no entry for %s", urls.Redact(p.url)).
			WithRemedy("name the page as research/EVIDENCE.md does, or collect it")
	}
	slices.SortStableFunc(p.entries, func(a, b *ledger.Entry) int { return timeOf(a).Compare(timeOf(b)) })
	return p, nil
}

func timeOf(e *ledger.Entry) time.Time {
	at, _ := ledger.ParseTime(e.At) // an entry with no time comes first
	return at
}

func (p *page) urlOf(root, name string) (string, error) {
	if row := parseCaptureRef(name); row.isRow() {
		entry, err := p.captureOfRow(row)
		if err != nil {
			return "", err
		}
		return entry.URL, nil
	}
	// A file that has since been deleted is still known by its name.
	if file := files.Named(root, name).URL; files.IsPath(name) || p.snapshot.Index().At(urls.Key(file)) != nil {
		return file, nil
	}
	return urls.Typed(name)
}

func (p *page) idOf(e *ledger.Entry) string {
	if row := p.rows[e.Raw]; row != nil {
		return row.ID()
	}
	return e.ID
}

func (p *page) captureOfRow(id captureRef) (*ledger.Entry, error) {
	wanted, evidence := string(id), p.snapshot.Evidence
	if row := evidence.Find(wanted); row != nil {
		if entry := p.snapshot.FetchOf(row); entry != nil {
			return entry, nil
		}
	}
	for _, e := range p.snapshot.Ledger.Entries {
		if e.Op == ledger.Scrape && e.ID == wanted {
			return e, nil
		}
	}
	if evidence.Find(wanted) != nil {
		return nil, failure.New("not-collected", "no ledger entry records the capture of %s", wanted).WithRemedy("cite check")
	}
	return nil, evidence.NoSuchRow(wanted)
}

// captures returns the page's captures, oldest first.
func (p *page) captures() []*ledger.Entry {
	return slices.DeleteFunc(slices.Clone(p.entries), func(e *ledger.Entry) bool { return e.Op != ledger.Scrape })
}

// at returns the capture of a moment, or for none the newest, and the last
// fetch that had given its text by then.
func (p *page) at(m captureRef) (captured, seen *ledger.Entry, err error) {
	file := ""
	if m.isRow() {
		if captured, err = p.captureOfRow(m); err != nil {
			return nil, nil, err
		}
		file = captured.Raw
	}
	for _, e := range p.entries {
		inTime := m == "" || m.isRow() && e.Raw == file || !m.isRow() && ledger.Day(e.At) <= string(m)
		if inTime && (e.Op == ledger.Scrape || e.Op == ledger.Confirm) {
			seen = e
		}
	}
	captures := p.captures()
	for _, e := range slices.Backward(captures) {
		if seen != nil && e.Raw == seen.Raw {
			return e, seen, nil
		}
	}
	switch {
	case m.isRow():
		return nil, nil, failure.New("other-page", "%s is a capture of %s, not of %s", m, captured.URL, urls.Redact(p.url))
	case len(captures) == 0:
		return nil, nil, failure.New("not-collected", "no fetch of %s gave a capture", urls.Redact(p.url))
	}
	return nil, nil, failure.New("not-collected", "the first capture of %s is of %s, after %s", urls.Redact(p.url), ledger.Day(captures[0].At), m)
}

// textOf gives only what the ledger vouches for.
func (p *page) textOf(captured *ledger.Entry) (string, error) {
	name := cmp.Or(p.idOf(captured), captured.Raw)
	for _, e := range p.snapshot.Ledger.Entries[captured.Seq:] {
		if e.Op == ledger.Redact && e.Raw == captured.Raw {
			return "", failure.New("capture-redacted", "%s was redacted on %s: %s", name, ledger.Day(e.At), e.Reason)
		}
	}
	stored, _, intact := p.snapshot.ReadVerified(captured)
	if !intact {
		return "", failure.New("capture-altered", "the capture of %s is missing, or not as it was recorded", name).WithRemedy("cite check --only provenance")
	}
	return strings.TrimRight(stored.Body, "\n") + "\n", nil
}

func (p *page) show(m captureRef) (version, error) {
	captured, seen, err := p.at(m)
	if err != nil {
		return version{}, err
	}
	text, err := p.textOf(captured)
	return version{p.describe(captured), seen.At, text, p.snapshot.Index().Retired(captured.URL) != nil}, err
}

func (p *page) compare(from, to captureRef) (change, error) {
	newer, _, err := p.at(to)
	if err != nil {
		return change{}, err
	}
	older, err := p.before(newer, from)
	if err != nil {
		return change{}, err
	}
	oldText, err := p.textOf(older)
	if err != nil {
		return change{}, err
	}
	newText, err := p.textOf(newer)
	unified := diff.Diff(older.Raw, []byte(oldText), newer.Raw, []byte(newText))
	return change{p.describe(older), p.describe(newer), string(unified)}, err
}

// before returns the capture of a moment, or for none the one before newer.
func (p *page) before(newer *ledger.Entry, m captureRef) (*ledger.Entry, error) {
	if m != "" {
		older, _, err := p.at(m)
		return older, err
	}
	captures := p.captures()
	if i := slices.Index(captures, newer); i > 0 {
		return captures[i-1], nil
	}
	return nil, failure.New("one-capture", "no capture of %s comes before that of %s", urls.Redact(p.url), ledger.Day(newer.At)).
		WithRemedy("cite refresh captures a page again if it has changed")
}
