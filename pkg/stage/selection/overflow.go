package selection

import (
	"bytes"
	"encoding/binary"

	"github.com/citekit/citekit/pkg/internal/sys/spill"
	"github.com/citekit/citekit/pkg/stream"
)

// An overflow holds, in temporary files, the hits that wait for a shared budget
// and do not fit in memory.
type overflow struct {
	hits  spill.Log // each a line's number and the line; a group's are together, best first
	turns spill.Log // the groups, in the order of their turns
}

// A spilledGroup is one query's undecided hits, by their positions in the
// overflow.
type spilledGroup struct {
	next, end int64
	q         string
}

func (s *overflow) isEmpty() bool { return s.turns.End() == 0 }

func (s *overflow) put(q *query) error {
	g := spilledGroup{next: s.hits.End(), q: q.text}
	var entry []byte
	for _, c := range q.hits {
		entry = append(binary.AppendUvarint(entry[:0], uint64(c.line.Number)), c.line.Raw...)
		if err := s.hits.Append(entry); err != nil {
			return err
		}
	}
	g.end = s.hits.End()
	return s.enqueue(g)
}

func (s *overflow) enqueue(g spilledGroup) error {
	return s.turns.Append(append(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(g.next)), uint64(g.end)), g.q...))
}

// take returns the best hit that g has left.
func (s *overflow) take(g *spilledGroup) (stream.Line, error) {
	entry, next, err := s.hits.At(g.next)
	number, raw := cutNumber(entry)
	g.next = next
	return stream.Line{Raw: bytes.Clone(raw), Number: int(number), Type: stream.TypeHit}, err
}

// rotate gives the groups turns until none has a hit left, and empties the
// overflow.
func (s *overflow) rotate(turn func(*spilledGroup) error) error {
	defer s.close()
	for at := int64(0); at < s.turns.End(); {
		entry, next, err := s.turns.At(at)
		if err != nil {
			return err
		}
		var g spilledGroup
		g.next, entry = cutNumber(entry)
		g.end, entry = cutNumber(entry)
		g.q, at = string(entry), next
		if err = turn(&g); err == nil && g.next < g.end {
			err = s.enqueue(g)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *overflow) close() {
	s.hits.Close()
	s.turns.Close()
}

func cutNumber(entry []byte) (int64, []byte) {
	number, length := binary.Uvarint(entry)
	return int64(number), entry[length:]
}
