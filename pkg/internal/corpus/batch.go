package corpus

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/citekit/citekit/pkg/internal/address"
	"github.com/citekit/citekit/pkg/internal/capture"
	"github.com/citekit/citekit/pkg/internal/digest"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/ledger"
	"github.com/citekit/citekit/pkg/internal/table"
)

// Batch is changes that will be written together. Its reads see them.
type Batch struct {
	writer *Writer

	files   map[string][]byte
	entries strings.Builder
	edits   map[string][]table.Edit // by file

	witnesses strings.Builder

	tables     map[*table.Schema]*table.Table
	ledgerRead bool
}

func newBatch(w *Writer) *Batch {
	return &Batch{
		writer: w,
		files:  map[string][]byte{},
		edits:  map[string][]table.Edit{},
		tables: map[*table.Schema]*table.Table{},
	}
}

// Index finds pages in the ledger. It fails if the ledger is damaged.
func (b *Batch) Index() (*ledger.Index, error) {
	if !b.ledgerRead {
		if err := b.writer.chain.catchUp(b.writer.root); err != nil {
			return nil, err
		}
		b.ledgerRead = true
	}
	return b.writer.chain.index, nil
}

// Append adds an entry to the ledger, and sets its Seq.
func (b *Batch) Append(entry *ledger.Entry) error {
	index, err := b.Index()
	if err != nil {
		return err
	}
	if entry.Completeness == "" {
		entry.Completeness = "unspecified"
	}
	b.writer.chain.head.Append(entry)
	index.Add(entry)
	b.entries.WriteString(entry.Text + "\n")
	return nil
}

// Table returns a table for reading. Change it through [Batch.Edit].
func (b *Batch) Table(schema *table.Schema) (*table.Table, error) {
	if b.tables[schema] == nil {
		file, _, err := b.writer.readTable(schema)
		if err != nil {
			return nil, err
		}
		b.tables[schema] = file.Table
	}
	return b.tables[schema], nil
}

// Edit changes a table. See [table.Table.Apply].
func (b *Batch) Edit(schema *table.Schema, edit table.Edit) (*table.Row, error) {
	t, err := b.Table(schema)
	if err != nil {
		return nil, err
	}
	row, err := t.Apply(edit)
	if err == nil {
		b.edits[schema.File] = append(b.edits[schema.File], edit)
	}
	return row, err
}

// CaptureOf returns the capture of an evidence row.
func (b *Batch) CaptureOf(row *table.Row) (capture.Capture, error) {
	file := namedCapture(row)
	if file == "" {
		index, err := b.Index()
		if err != nil {
			return capture.Capture{}, err
		}
		file = newestCapture(index, row)
	}
	if index, err := b.Index(); err == nil && index.Redaction(file) != nil {
		return capture.Capture{}, failure.New(ledger.ReasonRedacted, "%s", index.Redaction(file).RedactionNotice())
	}
	text, err := b.readFile(file)
	if err != nil {
		return capture.Capture{}, failure.New("capture-unreadable", "the capture of %s cannot be read: %v", row.ID(), err).
			WithRemedy("run cite check")
	}
	return capture.Parse(text), nil
}

// FetchOf returns the entry of an evidence row's capture if that is its page's
// newest, and otherwise nil.
func (b *Batch) FetchOf(row *table.Row) *ledger.Entry {
	index, err := b.Index()
	if err != nil {
		return nil
	}
	page := index.At(address.Key(row.Get(table.URL)))
	if page == nil || namedCapture(row) != "" && namedCapture(row) != page.Capture.Raw {
		return nil
	}
	return page.Capture
}

// Tree returns the project's files, without those of this batch.
func (b *Batch) Tree() Tree { return disk{b.writer.root} }

func (b *Batch) readFile(name string) (string, error) {
	if staged, ok := b.files[name]; ok {
		return string(staged), nil
	}
	return ReadFile(disk{b.writer.root}, name, capture.MaxBytes)
}

func (b *Batch) exists(name string) (bool, error) {
	if _, staged := b.files[name]; staged {
		return true, nil
	}
	_, err := b.writer.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// holdsText reports whether an entry's capture is intact and has this body.
func (b *Batch) holdsText(entry *ledger.Entry, body string) bool {
	file, err := b.readFile(entry.Raw)
	return err == nil && capture.Parse(file).Body == body && digest.Of(file) == entry.BodySHA256
}
