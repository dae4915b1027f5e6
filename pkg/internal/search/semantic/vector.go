package semantic

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/citekit/citekit/pkg/internal/search/crcfile"
)

const (
	label      = "citekit vectors 1"
	numberSize = 4
	keySize    = 16
)

type key [keySize]byte

func keyOf(input string) key {
	sum := sha256.Sum256([]byte(input))
	return key(sum[:])
}

// A vector has length 1, or is all zeros.
type vector []float32

func normalize(raw []float32) vector {
	sum := 0.0
	for _, n := range raw {
		sum += float64(n) * float64(n)
	}
	for i := 0; i < len(raw) && sum > 0; i++ {
		raw[i] = float32(float64(raw[i]) / math.Sqrt(sum))
	}
	return raw
}

// dot returns the cosine of two vectors, or 0 if they differ in dimensions.
func (v vector) dot(w vector) (sum float32) {
	if len(v) != len(w) {
		return 0
	}
	for i := range v {
		sum += v[i] * w[i]
	}
	return sum
}

// add adds a multiple of w, unless they differ in dimensions.
func (v vector) add(w vector, times float32) {
	if len(v) != len(w) {
		return
	}
	for i := range v {
		v[i] += times * w[i]
	}
}

type record struct {
	key    key
	vector vector
}

func format(records []record) []byte {
	content := binary.LittleEndian.AppendUint32(nil, uint32(len(records[0].vector)))
	for _, r := range records {
		content = append(content, r.key[:]...)
		for _, n := range r.vector {
			content = binary.LittleEndian.AppendUint32(content, math.Float32bits(n))
		}
	}
	return crcfile.Format(label, content)
}

// parse returns nothing for a damaged file.
func parse(data []byte) []record {
	file, err := crcfile.Open(label, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil
	}
	content, err := file.Append(nil, 0, file.Len())
	if err != nil || len(content) < numberSize {
		return nil
	}
	dimensions := int(binary.LittleEndian.Uint32(content))
	size := keySize + dimensions*numberSize
	if size <= keySize || (len(content)-numberSize)%size != 0 {
		return nil
	}
	var records []record
	for stored := range slices.Chunk(content[numberSize:], size) {
		r := record{key(stored), make(vector, dimensions)}
		for i := range r.vector {
			r.vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(stored[keySize+i*numberSize:]))
		}
		records = append(records, r)
	}
	return records
}
