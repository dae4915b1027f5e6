package corpus

import (
	"time"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// Retire enters that a local file has left its folder. It does nothing unless the
// file's newest capture has this id, so an old stream cannot retire a newer text.
func (b *Batch) Retire(url, id string, now time.Time) error {
	lookup, err := b.Index()
	if err != nil || !urls.IsFile(url) {
		return err
	}
	index := lookup.About(url)
	if page := index.At(url); page == nil || page.Retired != nil || page.Capture.ID != id {
		return nil
	}
	return b.Append(&ledger.Entry{
		At: ledger.Timestamp(now), Op: ledger.Retire, URL: url, ID: id,
		Requested: index.Location(url), Error: ledger.RetiredNotice, Cmd: "cite ingest",
	})
}
