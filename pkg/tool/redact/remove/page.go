package remove

import (
	"maps"
	"slices"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/quote"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// page is the capture that is being redacted, and what was copied from it.
type page struct {
	*corpus.Snapshot
	entry *ledger.Entry
	rows  []*table.Row
	text  *quote.Text
	// phrases are its title and quotes, which may be too short to make a run of words.
	phrases []string
	// all is its runs of words, and own the part that no kept capture has too.
	all, own wordRuns
	// siblings are the kept captures of the same URL.
	siblings []*ledger.Entry
	// unread says that the capture is gone, so that its copies cannot all be found.
	unread bool
}

// fetchOf trusts the ledger before the row, which may have been edited or deleted.
func fetchOf(s *corpus.Snapshot, id string) (*ledger.Entry, error) {
	for _, entry := range slices.Backward(s.Ledger.Entries) {
		if entry.Op == ledger.Scrape && entry.ID == id {
			return entry, nil
		}
	}
	if row := s.Evidence.Find(id); row != nil && s.FetchOf(row) != nil { // an old entry names no row
		return s.FetchOf(row), nil
	}
	return nil, failure.New("no-such-capture", "the ledger has no capture %s", id).WithRemedy("see the ids in %s", s.Evidence.File)
}

func readPage(s *corpus.Snapshot, entry *ledger.Entry) *page {
	c, err := s.ReadCapture(entry.Raw)
	p := &page{Snapshot: s, entry: entry, text: new(quote.Prepare(c.Body)), all: wordRuns{}, unread: err != nil}
	p.all.add(c.Body)
	phrases := []string{c.Title}
	for _, row := range s.Evidence.Rows {
		if s.CaptureFile(row) != entry.Raw {
			continue
		}
		p.rows = append(p.rows, row)
		if s.Index().Redaction(entry.Raw) == nil { // otherwise the Finding is the notice
			p.all.add(quote.Readable(row.Get(table.Finding)))
		}
		quotes, _ := quote.Parse(row.Get(table.Finding))
		for _, q := range quotes {
			phrases = append(phrases, q.Fragments...)
		}
	}
	for _, phrase := range phrases {
		if p.all.add(phrase); phrase != "" {
			p.phrases = append(p.phrases, phrase)
		}
	}
	p.excludeSharedText()
	return p
}

// excludeSharedText leaves alone the words that other evidence stands on.
func (p *page) excludeSharedText() {
	p.own = maps.Clone(p.all)
	for _, other := range p.Ledger.Entries {
		if other.Op != ledger.Scrape || other.Raw == p.entry.Raw || p.Index().Redaction(other.Raw) != nil {
			continue
		}
		if urls.Key(other.URL) == urls.Key(p.entry.URL) {
			p.siblings = append(p.siblings, other)
		}
		c, _ := p.ReadCapture(other.Raw) // one that cannot be read spares nothing
		p.own.drop(c.Title + "\n" + c.Body)
		p.phrases = slices.DeleteFunc(p.phrases, func(phrase string) bool { return phrase == c.Title })
	}
}
