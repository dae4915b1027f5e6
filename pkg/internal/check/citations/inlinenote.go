package citations

import (
	"bytes"

	"github.com/citekit/citekit/pkg/internal/text/lazyregexp"
)

// cutInlineNotes cuts Pandoc's "^[a note]" out of its sentence, which keeps the note's citations.
func (s *scan) cutInlineNotes() {
	if !bytes.Contains(s.bytes, []byte("^[")) {
		return
	}
	var open []int
	for i, c := range s.bytes {
		switch {
		case s.masked[i] == maskedCode, s.styles[i] == escaped:
		case c == '[':
			open = append(open, i)
		case c == ']' && len(open) > 0:
			start := open[len(open)-1] - 1
			open = open[:len(open)-1]
			if note := (span{start, i + 1}); start >= 0 && s.masked[start] == '^' && s.styles[start] != escaped && !characterClass().MatchString(s.textAt(note)) {
				s.maskSpan(note, cutMark)
			}
		}
	}
}

// characterClass matches the start of a regular expression, "^[a-z]".
var characterClass = lazyregexp.New(`^\^\[\^?(?:\w-\w)+[^\s\]]{0,8}\]$`)
