// Package digest writes hashes as the corpus does: SHA-256 in lowercase hex.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
)

// Of returns the hash of data.
func Of[T string | []byte](data T) string {
	sum := sha256.Sum256([]byte(data))
	return hex.EncodeToString(sum[:])
}

// Read returns the hash of all that r holds.
func Read(r io.Reader) (string, error) {
	hash := sha256.New()
	if _, err := io.Copy(hash, r); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
