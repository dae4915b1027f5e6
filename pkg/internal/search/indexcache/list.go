package indexcache

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/citekit/citekit/pkg/internal/search/crcfile"
	"github.com/citekit/citekit/pkg/internal/search/index"
	"github.com/citekit/citekit/pkg/internal/sys/version"
)

// The file "pages" is a file of package crcfile, labelled with the stamp of the
// corpus. It holds records, each a row of varints and counted strings: one for
// each page, and last the contents. Before them stand their number and the
// offset of each one's start and of the last one's end, in 4 bytes each.
const offsetSize = 4

func listLabel(of stamp) string { return "citekit pages 2 " + version.String() + " " + string(of) }

// contents is what a search needs to know of all pages.
type contents struct {
	segments []listedSegment
	// The stamp says nothing of these pages, so every search looks at them: those
	// that could not be indexed, and those for which the ledger has no hash.
	unreadable, unhashed []int
}

type listedSegment struct {
	name    string
	numbers []int
}

func formatList(of stamp, pages []Page, c contents) []byte {
	count := len(pages) + 1
	offsets := binary.LittleEndian.AppendUint32(nil, uint32(count))
	var records []byte
	mark := func() { offsets = binary.LittleEndian.AppendUint32(offsets, uint32((count+2)*offsetSize+len(records))) }
	for _, page := range pages {
		mark()
		for _, field := range page.fields() {
			records = appendText(records, *field)
		}
		records = appendFlag(records, page.Private)
	}
	mark()
	records = appendNumbers(appendNumbers(records, c.unreadable), c.unhashed)
	for _, segment := range c.segments {
		records = appendNumbers(appendText(records, segment.name), segment.numbers)
	}
	mark()
	return crcfile.Format(listLabel(of), slices.Concat(offsets, records))
}

func appendText(record []byte, text string) []byte {
	return append(binary.AppendVarint(record, int64(len(text))), text...)
}

func appendFlag(record []byte, set bool) []byte {
	if set {
		return binary.AppendVarint(record, 1)
	}
	return binary.AppendVarint(record, 0)
}

func appendNumbers(record []byte, numbers []int) []byte {
	record = binary.AppendVarint(record, int64(len(numbers)))
	for _, n := range numbers {
		record = binary.AppendVarint(record, int64(n))
	}
	return record
}

// A pageList reads one page at a time, since a search needs few.
type pageList struct {
	file  *crcfile.File
	count int
}

// openList fails for the list of a corpus with another stamp.
func openList(of stamp, source io.ReaderAt, size int64) (*pageList, error) {
	file, err := crcfile.Open(listLabel(of), source, size)
	if err != nil {
		return nil, err
	}
	head, err := file.Append(nil, 0, offsetSize)
	if err != nil {
		return nil, err
	}
	return &pageList{file, int(binary.LittleEndian.Uint32(head)) - 1}, nil
}

func (l *pageList) record(number int) *record {
	offsets, err := l.file.Append(nil, (1+number)*offsetSize, 2*offsetSize)
	if err != nil {
		return &record{err: err}
	}
	start, end := int(binary.LittleEndian.Uint32(offsets)), int(binary.LittleEndian.Uint32(offsets[offsetSize:]))
	rest, err := l.file.Append(offsets[:0], start, end-start)
	return &record{rest, err}
}

func (l *pageList) at(number int) (page Page, err error) {
	r := l.record(number)
	for _, field := range page.fields() {
		*field = r.text()
	}
	page.Private = r.number(0, 2) == 1
	return page, r.err
}

func (l *pageList) contents() (contents, error) {
	r := l.record(l.count)
	c := contents{unreadable: r.numbers(0, l.count), unhashed: r.numbers(0, l.count)}
	for len(r.rest) > 0 {
		c.segments = append(c.segments, listedSegment{r.text(), r.numbers(index.Dropped, l.count)})
	}
	return c, r.err
}

// A record is read piece by piece. After a fault every piece is empty.
type record struct {
	rest []byte
	err  error
}

// number returns the next number, which must be at least low and below high.
func (r *record) number(low, high int) int {
	n, size := binary.Varint(r.rest)
	if size <= 0 || n < int64(low) || n >= int64(high) {
		r.rest, r.err = nil, crcfile.ErrDamaged
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// length returns the next number, which counts some of the bytes after it.
func (r *record) length() int {
	_, size := binary.Varint(r.rest)
	return r.number(0, len(r.rest)-size+1)
}

func (r *record) text() string {
	length := r.length()
	text := string(r.rest[:length])
	r.rest = r.rest[length:]
	return text
}

func (r *record) numbers(low, high int) []int {
	numbers := make([]int, r.length())
	for i := range numbers {
		numbers[i] = r.number(low, high)
	}
	return numbers
}
