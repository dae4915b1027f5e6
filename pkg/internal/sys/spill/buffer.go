package spill

import (
	"bytes"
	"errors"
	"io"
	"sync/atomic"
)

// A Pool is memory that buffers share. It may be used from any goroutine.
type Pool struct{ free atomic.Int64 }

// NewPool returns a pool of size bytes.
func NewPool(size int64) *Pool {
	p := new(Pool)
	p.free.Store(size)
	return p
}

func (p *Pool) take(size int) bool {
	if p.free.Add(-int64(size)) >= 0 {
		return true
	}
	p.free.Add(int64(size))
	return false
}

// A Buffer holds bytes in its pool's memory or, when that has run out, in a
// file. So filling one never waits for another. A nil Buffer is empty.
type Buffer struct {
	pool   *Pool
	memory []byte
	file   *file
	size   int64
}

// Read returns a buffer with all of r, which is expected to have length bytes,
// or -1. If r breaks, what it gave comes with the error.
func (p *Pool) Read(r io.Reader, length int64) (*Buffer, error) {
	const usualLength = 16 << 10
	if length < 0 {
		length = usualLength
	}
	b := &Buffer{pool: p}
	for room := int(length) + 1; p.take(room); room *= 2 { // one more, to meet the end
		p.free.Add(int64(cap(b.memory)))
		b.memory = append(make([]byte, 0, room), b.memory...)
		if err := b.fill(r); err != nil {
			return b, withoutEOF(err)
		}
	}
	return b, b.spillToFile(r)
}

func (b *Buffer) fill(r io.Reader) error {
	for len(b.memory) < cap(b.memory) {
		n, err := r.Read(b.memory[len(b.memory):cap(b.memory)])
		b.memory, b.size = b.memory[:len(b.memory)+n], b.size+int64(n)
		if err != nil {
			return err
		}
	}
	return nil
}

func withoutEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (b *Buffer) spillToFile(r io.Reader) (err error) {
	if b.file, err = newFile(); err != nil {
		return b.growInMemory(r)
	}
	b.size = 0
	_, err = fileWriter{b}.Write(b.memory)
	if b.release(); err == nil {
		_, err = io.Copy(fileWriter{b}, r)
	}
	return err
}

// growInMemory reads the rest into memory, past the pool's limit, so that a system
// with no temporary folder can still read one large document.
func (b *Buffer) growInMemory(r io.Reader) error {
	all, err := io.ReadAll(io.MultiReader(bytes.NewReader(b.memory), r))
	b.release()
	b.memory, b.size = all, int64(len(all))
	b.pool.free.Add(-int64(cap(all)))
	return err
}

// fileWriter tells the faults of a buffer's file from those of its source.
type fileWriter struct{ *Buffer }

func (w fileWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	w.size += int64(n)
	return n, tempFileError(err)
}

// Len returns how many bytes it holds.
func (b *Buffer) Len() int64 {
	if b == nil {
		return 0
	}
	return b.size
}

// Reader reads the bytes where they are.
func (b *Buffer) Reader() io.Reader {
	if b.file == nil {
		return bytes.NewReader(b.memory)
	}
	return io.NewSectionReader(b.file, 0, b.size)
}

// Take returns the bytes, in memory that is now the caller's, and closes b.
func (b *Buffer) Take() ([]byte, error) {
	if b == nil {
		return nil, nil
	}
	defer b.Close()
	if b.file == nil {
		return b.memory, nil
	}
	content := make([]byte, b.size)
	_, err := b.file.ReadAt(content, 0)
	return content, tempFileError(err)
}

// Close empties b. It may be called again.
func (b *Buffer) Close() {
	if b != nil {
		b.release()
		b.file.discard()
		b.file, b.size = nil, 0
	}
}

func (b *Buffer) release() {
	b.pool.free.Add(int64(cap(b.memory)))
	b.memory = nil
}
