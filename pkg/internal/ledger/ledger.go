package ledger

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Ledger is the parsed text of a ledger, or of the lines added to one.
type Ledger struct {
	Entries []*Entry
	// Unparsed holds the numbers of the lines that are not JSON objects.
	Unparsed []int
	// Lines counts every line, and Unterminated says that the last has no LF.
	Lines        int
	Unterminated bool
}

// Parse reads a ledger. A bad line is noted, never an error.
func Parse(text string) *Ledger {
	text = strings.TrimPrefix(text, "\uFEFF")
	l := &Ledger{Unterminated: text != "" && !strings.HasSuffix(text, "\n")}
	for line := range strings.Lines(text) {
		l.Lines++
		switch line = strings.TrimSpace(line); {
		case line == "":
		case line[0] == '{' && utf8.ValidString(line) && isJSON(line):
			l.Entries = append(l.Entries, parseEntry(line, l.Lines))
		default:
			l.Unparsed = append(l.Unparsed, l.Lines)
		}
	}
	return l
}

// isJSON keeps a line that might nest without end from gjson, which recurses.
// The standard decoder is slower, but has a limit.
func isJSON(line string) bool {
	const fewBrackets = 1000
	if strings.Count(line, "[")+strings.Count(line, "{") <= fewBrackets {
		return gjson.Valid(line)
	}
	return json.Valid([]byte(line))
}

// Break is a place where the chain does not hold.
type Break struct {
	Line    int
	Message string
}

// Verify checks that the entries continue the chain that ends at from.
func (l *Ledger) Verify(from Head) []Break {
	var breaks []Break
	for _, e := range l.Entries {
		if e.Seq != from.Seq+1 {
			breaks = append(breaks, Break{e.Line, fmt.Sprintf("seq is %d where %d should follow", e.Seq, from.Seq+1)})
		}
		if e.Prev != from.prev() {
			breaks = append(breaks, Break{e.Line, fmt.Sprintf("entry %d does not name the hash of the entry before it", e.Seq)})
		}
		if e.Hash != Hash(e.Text) {
			breaks = append(breaks, Break{e.Line, fmt.Sprintf("entry %d was changed after it was written", e.Seq)})
		}
		from = Head{e.Seq, e.Hash}
	}
	return breaks
}

// Head returns the end of the chain, which is from when there are no entries.
func (l *Ledger) Head(from Head) Head {
	if len(l.Entries) == 0 {
		return from
	}
	last := l.Entries[len(l.Entries)-1]
	return Head{last.Seq, last.Hash}
}
