package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/ledger"
	"github.com/citekit/citekit/pkg/internal/project"
)

// verifiedPath notes a length of the ledger whose chain held, and the hash of
// those bytes. Hashing them again is far cheaper than verifying each entry.
const verifiedPath = project.Cache + "/verified"

// chain is the part of the ledger that a writer has read and found whole.
type chain struct {
	head   ledger.Head
	index  *ledger.Index
	length int64
	lines  int
	tail   string // its last bytes, to notice that the file was replaced
	sum    hash.Hash
}

func newChain() *chain { return &chain{index: ledger.NewIndex(nil), sum: sha256.New()} }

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

// catchUp takes in what other writers have added. It refuses a damaged ledger,
// since an entry on top would hide where the damage ends.
func (c *chain) catchUp(root *os.Root) error {
	text, err := readLedgerFrom(root, c.length-int64(len(c.tail)))
	if err != nil {
		return err
	}
	text, continues := strings.CutPrefix(text, c.tail)
	if !continues {
		*c = *newChain()
		return c.catchUp(root)
	}
	if c.length == 0 {
		// A note spares the hashing of entries. It cannot vouch for a torn line.
		verified := text[:verifiedLength(root, text)]
		if parsed := ledger.Parse(verified); len(parsed.Unparsed) == 0 && !parsed.Unterminated {
			c.takeIn(verified, parsed)
			text = text[len(verified):]
		}
	}
	added := ledger.Parse(text)
	if breaks := damage(added, c.head); len(breaks) > 0 {
		remedy := "restore the ledger from git or a backup; cite check shows all the damage"
		if hasTornEnd(added, c.head) {
			remedy = "only the last line is torn; mend it with: cite doctor --fix"
		}
		return failure.New("ledger-broken", "%s:%d: %s, so nothing can be added", project.Ledger, c.lines+breaks[0].Line, breaks[0].Message).
			WithRemedy("%s", remedy)
	}
	c.takeIn(text, added)
	return nil
}

func damage(added *ledger.Ledger, from ledger.Head) []ledger.Break {
	switch {
	case len(added.Unparsed) > 0:
		return []ledger.Break{{Line: added.Unparsed[0], Message: "the line is not a JSON object"}}
	case added.Unterminated:
		return []ledger.Break{{Line: added.Lines, Message: "the last line has no line ending"}}
	}
	return added.Verify(from)
}

func (c *chain) takeIn(text string, parsed *ledger.Ledger) {
	for _, entry := range parsed.Entries {
		c.index.Add(entry)
	}
	c.head = parsed.Head(c.head)
	c.advance(text)
}

// advance moves past text whose entries the head and the index have already.
func (c *chain) advance(text string) {
	const tailBytes = 128 // it covers the last entry's hash
	if text != "" {
		c.length += int64(len(text))
		c.lines += strings.Count(text, "\n")
		c.tail = strings.Clone(text[max(0, len(text)-tailBytes):])
		c.sum.Write([]byte(text))
	}
}

func verifiedLength(root *os.Root, text string) int {
	note, err := ReadFile(disk{root}, verifiedPath, 128)
	if err != nil {
		return 0
	}
	var length int
	var noted string
	if _, err := fmt.Sscan(note, &length, &noted); err != nil || length < 0 || length > len(text) {
		return 0
	}
	if sum := sha256.Sum256([]byte(text[:length])); hex.EncodeToString(sum[:]) != noted {
		return 0
	}
	return length
}

// noteVerified is best effort: a lost or torn note only costs time.
func (c *chain) noteVerified(root *os.Root) {
	if c.length > 0 && MakeCache(root) == nil {
		_ = root.Remove(verifiedPath) // never write through a link
		_ = root.WriteFile(verifiedPath, fmt.Appendf(nil, "%d %x\n", c.length, c.sum.Sum(nil)), 0o666)
	}
}

// MakeCache creates the project's cache folder, which hides itself from git.
func MakeCache(root *os.Root) error {
	if err := root.Mkdir(project.Cache, 0o777); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return root.WriteFile(project.Cache+"/.gitignore", []byte("*\n"), 0o666)
}
