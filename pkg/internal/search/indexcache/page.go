package indexcache

import (
	"crypto/sha256"
	"errors"
	"io/fs"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/search/index"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

var errAltered = errors.New("it is not as the ledger recorded it")

// Page is what the ledger and the evidence table say of a current capture.
type Page struct {
	ID, File, URL, Transport, SourceType string
	// Private is the ledger's mark.
	Private bool

	sha256 string
}

func (p *Page) fields() []*string {
	return []*string{&p.ID, &p.File, &p.URL, &p.Transport, &p.SourceType, &p.sha256}
}

// currentPages returns the pages to search, in the order of the table.
func currentPages(snapshot *corpus.Snapshot) []Page {
	var pages []Page
	rows := snapshot.RowsByCapture()
	for _, source := range snapshot.Current() {
		if e := source.Entry; snapshot.Index().Redaction(e.Raw) == nil {
			url := e.AskedURL()
			if urls.IsFile(url) {
				url = e.URL // with its folder's label
			}
			pages = append(pages, Page{source.ID, e.Raw, url, e.Transport, rows[e.Raw].Get(table.Type), e.Private, e.BodySHA256})
		}
	}
	return pages
}

// key is the hash of the file's name and then that of its bytes, so that a
// redacted capture is known by its name alone.
func (p Page) key() (key index.Key) {
	name, content := nameOf(p.File), sha256.Sum256([]byte(p.sha256))
	copy(key[copy(key[:], name[:]):], content[:])
	return key
}

type hashedName [6]byte

func nameOf(file string) hashedName {
	sum := sha256.Sum256([]byte(file))
	return hashedName(sum[:])
}

// read returns the capture, if it is as recorded.
func (p Page) read(tree corpus.Tree) (capture.Capture, error) {
	text, err := corpus.ReadFile(tree, p.File, capture.MaxBytes)
	if err == nil && digest.Of(text) != p.sha256 {
		err = &fs.PathError{Op: "verify", Path: p.File, Err: errAltered}
	}
	if err != nil {
		return capture.Capture{}, err
	}
	return capture.Parse(text), nil
}

// computeHash gives a hash to a page whose entry, from an old ledger, has none.
func (p *Page) computeHash(tree corpus.Tree) {
	text, _ := corpus.ReadFile(tree, p.File, capture.MaxBytes) // read reports what is wrong
	p.sha256 = digest.Of(text)
}
