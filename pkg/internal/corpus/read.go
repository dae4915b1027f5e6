package corpus

import (
	"errors"
	"io"
	"io/fs"
	"sync"
	"unsafe"
)

// ReadFile returns a file of at most limit bytes.
func ReadFile(tree Tree, name string, limit int64) (string, error) {
	return readInto(new([]byte), tree, name, limit)
}

var peekBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Peek is [ReadFile] with no garbage. The text is overwritten once look returns,
// so look must clone what it keeps.
func Peek(tree Tree, name string, limit int64, look func(text string)) error {
	buffer := peekBuffers.Get().(*[]byte)
	defer peekBuffers.Put(buffer)
	text, err := readInto(buffer, tree, name, limit)
	if err == nil {
		look(text)
	}
	return err
}

// readInto returns a text that shares the buffer's memory, since a copy would
// double what a large ledger needs.
func readInto(buffer *[]byte, tree Tree, name string, limit int64) (string, error) {
	file, size, err := tree.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if size > limit {
		return "", &fs.PathError{Op: "read", Path: name, Err: ErrTooLarge}
	}
	if int64(len(*buffer)) < size {
		*buffer = make([]byte, size)
	}
	// The size bounds the read, so a file that is growing is seen as it stood.
	n, err := io.ReadFull(file, (*buffer)[:size])
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err = nil
	}
	return unsafe.String(unsafe.SliceData(*buffer), n), err //nolint:gosec // only this function writes to the buffer
}
