package corpus

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// chain indexes the part of the ledger that has been read. A writer's has also
// been verified.
type chain struct {
	locator
	chainSummary
	loaded  bool
	unsaved bool
}

type chainSummary struct {
	Head   ledger.Head
	Totals ledger.Totals
	Lines  int
	Tail   []byte // its last bytes, to notice that the file was replaced
}

// readLedgerFrom returns the ledger from an offset on. A missing one is empty.
func readLedgerFrom(root *os.Root, offset int64) (string, error) {
	file, _, err := disk{root}.Open(project.Ledger)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	if _, err := file.(io.Seeker).Seek(offset, io.SeekStart); err != nil {
		return "", err
	}
	var text strings.Builder
	_, err = io.Copy(&text, file)
	return text.String(), err
}

// resume keeps what is known of the ledger, here or in the cache, if the file
// still has it. Otherwise it starts from nothing.
func (c *chain) resume(root *os.Root, file io.ReaderAt) error {
	if c.loaded {
		tail := make([]byte, len(c.Tail))
		_, err := file.ReadAt(tail, c.covered.Length-int64(len(tail)))
		if err = unlessEOF(err); err != nil || string(tail) == string(c.Tail) {
			return err
		}
	}
	*c = chain{loaded: true}
	saved, summary := loadLocator[chainSummary](root, project.Ledger)
	fits, _, err := saved.compare(file)
	if fits {
		c.locator, c.chainSummary = saved, summary
	}
	return err
}

// catchUp indexes what other writers have added. It refuses a damaged ledger,
// since a new entry would hide where the damage ends.
func (c *chain) catchUp(root *os.Root, file io.ReaderAt) error {
	if err := c.resume(root, file); err != nil {
		return err
	}
	return c.eachChunk(file, func(text string) error {
		added := ledger.Parse(text)
		breaks := chainBreaks(added, c.Head)
		if len(breaks) == 0 {
			c.advance(text, added)
			return nil
		}
		remedy := "restore the ledger from git or a backup; cite check shows all the damage"
		if more, _ := file.ReadAt([]byte{0}, c.covered.Length+int64(len(text))); more == 0 && hasTornEnd(added, c.Head) {
			remedy = "only the last line is torn; mend it with: cite doctor --fix"
		}
		return failure.New("ledger-broken", "%s:%d: %s, so nothing can be added", project.Ledger, c.Lines+breaks[0].Line, breaks[0].Message).
			WithRemedy("%s", remedy)
	})
}

// chainBreaks returns what keeps the added lines from continuing the chain at
// from.
func chainBreaks(added *ledger.Ledger, from ledger.Head) []ledger.Break {
	switch {
	case len(added.Unparsed) > 0:
		return []ledger.Break{{Line: added.Unparsed[0], Message: "the line is not a JSON object"}}
	case added.Unterminated:
		return []ledger.Break{{Line: added.Lines, Message: "the last line has no line ending"}}
	}
	return added.Verify(from)
}

// advance adds the ledger's next lines to the index. parsed holds their entries.
func (c *chain) advance(text string, parsed *ledger.Ledger) {
	const tailBytes = 128 // it covers the last entry's hash
	entries := parsed.Entries
	c.indexLines(text, func(line int) []string {
		if len(entries) == 0 || entries[0].Line != line {
			return nil
		}
		entry := entries[0]
		entries = entries[1:]
		c.Totals.Add(entry)
		return entry.Keys()
	})
	c.Head, c.Lines = parsed.Head(c.Head), c.Lines+strings.Count(text, "\n")
	start := max(0, len(text)-tailBytes)
	for start > 0 && !utf8.RuneStart(text[start]) { // a manifest holds it as a JSON string
		start--
	}
	c.Tail, c.unsaved = []byte(text[start:]), true
}
