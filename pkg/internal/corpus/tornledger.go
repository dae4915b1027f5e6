package corpus

import (
	"errors"
	"os"
	"strings"
	"unicode"

	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// HasTornEnd reports whether all that is wrong with a ledger is its last line:
// that does not parse, or lacks its LF.
func HasTornEnd(l *ledger.Ledger) bool { return hasTornEnd(l, ledger.Head{}) }

func hasTornEnd(l *ledger.Ledger, from ledger.Head) bool {
	isTorn := l.Unterminated
	if len(l.Unparsed) > 0 {
		isTorn = len(l.Unparsed) == 1 && (len(l.Entries) == 0 || l.Entries[len(l.Entries)-1].Line < l.Unparsed[0])
	}
	return isTorn && len(l.Verify(from)) == 0
}

// Mend is what was done to the ledger's end. The zero value is nothing.
type Mend struct {
	Line int
	// Dropped counts the bytes of a line that did not parse. With none, the line got its LF.
	Dropped int
}

// RepairTornEnd mends the ledger of the project at dir if it [HasTornEnd]. It leaves
// one that an interrupted batch will finish.
func RepairTornEnd(dir string) (mend Mend, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return mend, err
	}
	defer root.Close()
	err = withWriteLock(root, func() error {
		text, err := readLedgerFrom(root, 0)
		parsed := ledger.Parse(text)
		if err != nil || hasPendingBatch(disk{root}) || !HasTornEnd(parsed) {
			return err
		}
		if len(parsed.Unparsed) == 0 {
			mend.Line = parsed.Lines
			return writeAndSync(root, project.Ledger, os.O_APPEND, []byte("\n"))
		}
		kept := strings.LastIndexByte(strings.TrimRightFunc(text, unicode.IsSpace), '\n') + 1
		mend = Mend{parsed.Unparsed[0], len(text) - kept}
		return truncate(root, project.Ledger, int64(kept))
	})
	return mend, err
}

func truncate(root *os.Root, name string, size int64) error {
	file, err := root.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Truncate(size), file.Sync(), file.Close())
}
