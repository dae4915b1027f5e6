// Package digest writes hashes as the corpus does: SHA-256 in lowercase hex.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"sync"
	"unsafe"
)

// Of returns the hash of data.
func Of[T string | []byte](data T) string {
	sum := sha256.Sum256(unsafeBytes(data))
	return encodeHex(sum[:])
}

// unsafeBytes returns bytes that must only be read. Copying a page costs half as
// much as hashing it.
func unsafeBytes[T string | []byte](data T) []byte {
	if text, ok := any(data).(string); ok {
		return unsafe.Slice(unsafe.StringData(text), len(text)) //nolint:gosec // a hash does not write to its input
	}
	return []byte(data)
}

func encodeHex(sum []byte) string {
	var digits [2 * sha256.Size]byte
	return string(hex.AppendEncode(digits[:0], sum))
}

var buffers = sync.Pool{New: func() any { return new([128 << 10]byte) }}

// Read returns the hash of all that r holds.
func Read(r io.Reader) (string, error) {
	hash, buffer := sha256.New(), buffers.Get().(*[128 << 10]byte)
	defer buffers.Put(buffer)
	if _, err := io.CopyBuffer(hash, r, buffer[:]); err != nil {
		return "", err
	}
	return encodeHex(hash.Sum(buffer[:0])), nil
}
