package indexcache

import (
	"context"
	"crypto/rand"
	"iter"
	"path"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/capture"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// Document is a current capture that is as the ledger recorded it.
type Document struct {
	Page    Page
	Capture capture.Capture
}

// Documents reads every page that a search can find.
func (c *Cache) Documents(ctx context.Context) ([]Document, error) {
	e, err := c.open(ctx, nil, reuseAll)
	if err != nil {
		return nil, err
	}
	var documents []Document
	for number := range e.pages.count {
		page, err := e.pages.at(number)
		if err != nil {
			return nil, err
		}
		if captured, err := page.read(e.tree); err == nil { // a search that reaches it will say why not
			documents = append(documents, Document{page, captured})
		}
	}
	return documents, nil
}

// Store keeps other files in the folder of the index, so that a redaction
// deletes them with it. Like the index, it may lose any of them.
type Store struct {
	folder *folder
	suffix string
}

// OpenStore returns the files that end in suffix, of the project at dir.
func OpenStore(dir, suffix string) (*Store, error) {
	f, err := openFolder(dir)
	return &Store{f, suffix}, err
}

// All yields the content of each file.
func (s *Store) All() iter.Seq[[]byte] {
	const largest = 64 << 20
	return func(yield func([]byte) bool) {
		for _, name := range s.folder.names(func(name string) bool { return path.Ext(name) == s.suffix }) {
			data, err := corpus.ReadFile(s.folder.tree, path.Join(project.Index, name), largest)
			if err == nil && !yield([]byte(data)) {
				return
			}
		}
	}
}

// Add saves a file that was made from these captures, unless one has been redacted since.
func (s *Store) Add(data []byte, captures []string) {
	s.folder.saveIfCapturesExist(rand.Text()+s.suffix, data, captures)
}
