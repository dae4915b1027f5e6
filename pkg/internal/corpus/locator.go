package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// locator finds lines of a large file by key, and holds none of its text. It
// may offer lines of other keys too, so its callers judge what they read.
type locator struct {
	// covered is the start of the file that has been indexed.
	covered Checksum
	refs    []lineRef
	// newest and earlier chain the refs of each hash. They count from 1.
	newest  map[uint32]int32
	earlier []int32
}

// lineRef says where a line is in its file, and holds the hash of one of its keys.
type lineRef struct {
	offset       int64
	length, hash uint32
}

// Checksum tells one run of bytes from another, many times faster than
// SHA-256. It guards against accidents: no check relies on it.
type Checksum struct {
	Length           int64
	Castagnoli, IEEE uint32
}

func (c *Checksum) Write(p []byte) (int, error) {
	c.Length += int64(len(p))
	c.Castagnoli = crc32.Update(c.Castagnoli, crc32.MakeTable(crc32.Castagnoli), p)
	c.IEEE = crc32.Update(c.IEEE, crc32.IEEETable, p)
	return len(p), nil
}

func hashKey(key string) uint32 { return crc32.ChecksumIEEE([]byte(key)) }

func (l *locator) add(p lineRef) {
	if l.newest == nil {
		l.newest = make(map[uint32]int32, cap(l.refs))
	}
	l.refs, l.earlier = append(l.refs, p), append(l.earlier, l.newest[p.hash])
	l.newest[p.hash] = int32(len(l.refs))
}

// indexLines adds the file's next lines to the index. keysOf gets their numbers,
// from 1.
func (l *locator) indexLines(text string, keysOf func(line int) []string) {
	offset, number := l.covered.Length, 0
	for line := range strings.Lines(text) {
		number++
		for _, key := range keysOf(number) {
			l.add(lineRef{offset, uint32(len(line)), hashKey(key)})
		}
		offset += int64(len(line))
	}
	_, _ = l.covered.Write([]byte(text))
}

// find returns the lines that may have any of these keys, in the file's order.
func (l *locator) find(keys ...string) (found []lineRef) {
	for _, key := range keys {
		for i := l.newest[hashKey(key)]; i > 0; i = l.earlier[i-1] {
			found = append(found, l.refs[i-1])
		}
	}
	slices.SortFunc(found, func(a, b lineRef) int { return cmp.Compare(a.offset, b.offset) })
	return slices.CompactFunc(found, func(a, b lineRef) bool { return a.offset == b.offset })
}

// read returns the text of the lines that [locator.find] does.
func (l *locator) read(file io.ReaderAt, keys ...string) (string, error) {
	var text []byte
	for _, p := range l.find(keys...) {
		line := make([]byte, p.length)
		if _, err := file.ReadAt(line, p.offset); unlessEOF(err) != nil {
			return "", err
		}
		text = append(text, line...)
	}
	return string(text), nil
}

// compare reports whether a file still starts with the bytes that were indexed,
// and whether it has more.
func (l *locator) compare(file io.ReaderAt) (fits, grew bool, err error) {
	var sum Checksum
	_, err = io.CopyBuffer(&sum, io.NewSectionReader(file, 0, l.covered.Length), make([]byte, 128<<10))
	more, moreErr := file.ReadAt([]byte{0}, l.covered.Length)
	return sum == l.covered, more > 0, cmp.Or(err, unlessEOF(moreErr))
}

// eachChunk calls take with the part of the file that is not indexed yet, about a
// megabyte of whole lines at a time.
func (l *locator) eachChunk(file io.ReaderAt, take func(text string) error) error {
	const pieceBytes = 1 << 20
	rest := bufio.NewReader(io.NewSectionReader(file, l.covered.Length, 1<<62))
	for piece := new(bytes.Buffer); ; piece.Reset() {
		_, err := io.CopyN(piece, rest, pieceBytes)
		var lineEnd string
		if err == nil {
			lineEnd, err = rest.ReadString('\n')
		}
		if err != nil && !errors.Is(err, io.EOF) || piece.Len() == 0 {
			return unlessEOF(err)
		}
		if err := take(piece.String() + lineEnd); err != nil {
			return err
		}
	}
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// openFile is a file that is read by offset.
type openFile interface {
	io.ReaderAt
	io.Closer
}

type emptyFile struct{}

func (emptyFile) ReadAt([]byte, int64) (int, error) { return 0, io.EOF }
func (emptyFile) Close() error                      { return nil }

// openOrEmpty opens a regular file. A missing one reads as empty.
func openOrEmpty(root *os.Root, name string) (openFile, error) {
	file, size, err := disk{root}.Open(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return emptyFile{}, nil
	case err != nil:
		return emptyFile{}, err
	case size > maxFileBytes:
		return emptyFile{}, errors.Join(&fs.PathError{Op: "read", Path: name, Err: ErrTooLarge}, file.Close())
	}
	return file.(openFile), nil
}
