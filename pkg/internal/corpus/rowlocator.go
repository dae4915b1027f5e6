package corpus

import (
	"io"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/table"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// rowLocator finds rows of EVIDENCE.md or SOURCES.md, which grow with the corpus.
type rowLocator struct {
	locator
	rowSummary
	schema  *table.Schema
	unsaved bool
}

type rowSummary struct {
	// Head is the file up to its first row, or empty if it has no table.
	Head    []byte
	Highest int
	// EndsFile says that a row can be added by appending its line.
	EndsFile bool
}

// keyOf returns what a row is sought by: in EVIDENCE.md its capture, or else its page.
func keyOf(row *table.Row) string {
	if row.Table().Schema != table.Evidence {
		return strings.ToUpper(row.Key())
	}
	if file := namedCapture(row); file != "" {
		return file
	}
	return urls.Key(row.Get(table.URL))
}

// catchUp brings the index up to date with the file. People edit it, so every byte
// is compared.
func (r *rowLocator) catchUp(root *os.Root, file io.ReaderAt) error {
	if r.covered.Length == 0 {
		r.locator, r.rowSummary = loadLocator[rowSummary](root, r.schema.File)
	}
	if fits, grew, err := r.compare(file); err != nil {
		return err
	} else if !fits || grew && !r.EndsFile {
		*r = rowLocator{schema: r.schema}
	}
	var opening strings.Builder // text in which no header has come yet
	return r.eachChunk(file, func(text string) error {
		if r.Head == nil {
			opening.WriteString(text)
			text = opening.String()
			if t := table.Parse(r.schema, text); t.HeaderLine == 0 || t.IsAligned() {
				return nil
			}
		}
		r.advance(text)
		return nil
	})
}

// advance adds the table's next lines to the index. The first text must hold the
// header.
func (r *rowLocator) advance(text string) {
	keys, above := map[int][]string{}, strings.Count(string(r.Head), "\n")
	if r.Head == nil || r.EndsFile {
		t := table.Parse(r.schema, string(r.Head)+text)
		for _, row := range t.Rows {
			keys[row.Line-above] = []string{keyOf(row)}
		}
		r.rowSummary = rowSummary{
			Head:     []byte(strings.Join(t.Lines()[:t.HeaderLine+1], "")),
			Highest:  max(r.Highest, t.Highest(r.schema.Prefix)),
			EndsFile: t.EndLine == len(t.Lines()) && strings.HasSuffix(text, "\n"),
		}
	}
	r.indexLines(text, func(line int) []string { return keys[line] })
	r.unsaved = true
}

// rows returns a table that has at least the rows with these keys.
func (r *rowLocator) rows(file io.ReaderAt, keys ...string) (*table.Table, error) {
	if r.Head == nil { // an aligned table has no index
		whole, err := io.ReadAll(io.NewSectionReader(file, 0, maxFileBytes))
		return table.Parse(r.schema, string(whole)), err
	}
	text, err := r.read(file, keys...)
	if text != "" {
		text = string(r.Head) + text
	}
	return table.Parse(r.schema, text), err
}

// idOf finds the evidence row that names an entry's capture, or its page and no capture.
func (r *rowLocator) idOf(file io.ReaderAt, entry *ledger.Entry) (string, error) {
	key := urls.Key(entry.URL)
	found, err := r.rows(file, entry.Raw, key)
	for _, row := range found.Rows {
		if sought := keyOf(row); sought == entry.Raw || sought == key {
			return row.ID(), err
		}
	}
	return "", err
}
