package index

import (
	"encoding/binary"
	"math"
)

// postings lists the passages that have a term, in order. Each is two varints:
// its distance from the one before, and its [uses].
type postings []byte

// uses says how a passage has a term: two flags, and a count above them.
type uses uint16

const (
	inTitle uses = 1 << iota
	inHeading
	inText
)

func (u uses) with(field uses) uses {
	switch {
	case field != inText:
		return u | field
	case u/inText < math.MaxUint8:
		return u + inText
	}
	return u
}

// A cursor walks postings.
type cursor struct {
	rest    postings
	passage int
	uses    uses
}

// exhausted is where a cursor stands after its last posting.
const exhausted = math.MaxInt

func (p postings) cursor() cursor {
	c := cursor{rest: p}
	c.advance()
	return c
}

func (c *cursor) advance() {
	if len(c.rest) >= 2 && c.rest[0]|c.rest[1] < 0x80 { // nearly all of a long list
		c.passage, c.uses, c.rest = c.passage+int(c.rest[0]), uses(c.rest[1]), c.rest[2:]
		return
	}
	distance, n := binary.Uvarint(c.rest)
	how, m := binary.Uvarint(c.rest[max(n, 0):])
	if n <= 0 || m <= 0 || distance > math.MaxInt32 {
		c.passage = exhausted
		return
	}
	c.passage, c.uses, c.rest = c.passage+int(distance), uses(how), c.rest[n+m:]
}

// A postingWriter writes the postings of one term.
type postingWriter struct {
	term term
	list postings
	// The uses in the open passage are written once a later one has the term.
	written, open int32
	uses          uses
}

func (p *postingWriter) post(passage int32, field uses) {
	if passage != p.open {
		p.flush()
		p.open = passage
	}
	p.uses = p.uses.with(field)
}

func (p *postingWriter) flush() {
	if p.uses != 0 {
		p.list = binary.AppendUvarint(binary.AppendUvarint(p.list, uint64(p.open-p.written)), uint64(p.uses))
		p.written, p.uses = p.open, 0
	}
}
