// Package crcfile reads any part of a file with the assurance that the part is
// as it was written, and without reading the rest.
//
// # Format
//
// A header gives the length of the content (8 bytes) and its CRC-32C (4 bytes),
// little-endian. The content follows in pages of 1,020 bytes, each led by its
// own CRC-32C. That also covers the header, the page's number and a label that
// is not stored, so a page that was moved, or belongs to another file, fails.
//
// # Promises
//
// A read gives the bytes that were written, or [ErrDamaged] (TestDamage). So a
// file needs no sync. The checksums are against accidents, not forgery.
package crcfile

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
)

// ErrDamaged is the error for a file that is not as it was written.
var ErrDamaged = errors.New("the search index is damaged")

const (
	headerSize  = 12
	pageSize    = 1024
	sumSize     = 4
	contentSize = pageSize - sumSize
)

// Format returns the file that holds content. Only the same label opens it.
func Format(label string, content []byte) []byte {
	table := crc32.MakeTable(crc32.Castagnoli)
	file := make([]byte, 0, sizeFor(len(content)))
	file = binary.LittleEndian.AppendUint64(file, uint64(len(content)))
	file = binary.LittleEndian.AppendUint32(file, crc32.Checksum(content, table))
	seed := crc32.Checksum(append([]byte(label), file...), table)
	for page := range slices.Chunk(content, contentSize) {
		file = binary.LittleEndian.AppendUint32(file, crc32.Update(seed, table, page))
		file = append(file, page...)
		seed++
	}
	return file
}

func sizeFor(length int) int {
	return headerSize + length + sumSize*((length+contentSize-1)/contentSize)
}

// File is an open file. It may be read from any goroutine.
type File struct {
	source io.ReaderAt
	length int
	seed   uint32
	table  *crc32.Table
}

// Open reads the header of a file of this size.
func Open(label string, source io.ReaderAt, size int64) (*File, error) {
	header := make([]byte, headerSize)
	if n, _ := source.ReadAt(header, 0); n < headerSize {
		return nil, ErrDamaged
	}
	length := binary.LittleEndian.Uint64(header)
	if length > uint64(size) || int64(sizeFor(int(length))) != size {
		return nil, ErrDamaged
	}
	table := crc32.MakeTable(crc32.Castagnoli)
	return &File{source, int(length), crc32.Checksum(append([]byte(label), header...), table), table}, nil
}

// Len returns the length of the content.
func (f *File) Len() int { return f.length }

// Append adds length bytes of the content, from offset on, to buffer.
func (f *File) Append(buffer []byte, offset, length int) ([]byte, error) {
	if offset < 0 || length < 0 || length > f.length-offset {
		return nil, ErrDamaged
	}
	number, skip := offset/contentSize, offset%contentSize
	from := headerSize + number*pageSize
	to := sizeFor(min(f.length, (offset+length+contentSize-1)/contentSize*contentSize))
	end := len(buffer) + length

	// The pages land in the buffer's spare room, and close up as they are checked.
	buffer = slices.Grow(buffer, to-from)
	pages := buffer[len(buffer):][:to-from]
	if n, _ := f.source.ReadAt(pages, int64(from)); n < len(pages) {
		return nil, ErrDamaged
	}
	for page := range slices.Chunk(pages, pageSize) {
		if crc32.Update(f.seed+uint32(number), f.table, page[sumSize:]) != binary.LittleEndian.Uint32(page) {
			return nil, ErrDamaged
		}
		buffer = append(buffer, page[sumSize+skip:]...)
		number, skip = number+1, 0
	}
	return buffer[:end], nil
}
