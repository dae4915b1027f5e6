package local

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"

	"github.com/citekit/citekit/pkg/internal/model/hub"
)

const (
	// resultsVersion goes up with any change of code that changes a result.
	resultsVersion = 1
	resultsFolder  = "model-results"

	shardCount = 64
	// shardBytes is the size at which a shard starts again, which bounds a model's results.
	shardBytes = 4 << 20
)

// A key is the hash of an input.
type key [sha256.Size]byte

func keyOf(texts ...string) key { return sha256.Sum256(fmt.Appendf(nil, "%q", texts)) }

// A resultCache keeps one model's results, in files that each hold a share of the keys.
//
// A record is a key, the result's float32s and a CRC-32 of both. It is appended in one
// write, so processes need no lock, and a reader passes over bytes that are not a record.
// A cache that cannot be read or written only costs time, so its errors are dropped.
type resultCache struct {
	dir    string // empty if the user has no cache
	width  int    // the numbers in a result
	shards [shardCount]map[key][]byte
}

func openResults(content, id string, width int) *resultCache {
	dir, _ := hub.CacheDir(filepath.Join(resultsFolder, content[:32], id[:16]))
	return &resultCache{dir: dir, width: width}
}

// RemoveResults deletes the cached results of the model in a folder, if it holds one.
func RemoveResults(dir string) error {
	if content, _ := hashContent(dir); content != "" {
		results, err := hub.CacheDir(filepath.Join(resultsFolder, content[:32]))
		if err != nil {
			return err
		}
		return os.RemoveAll(results)
	}
	return nil
}

func (c *resultCache) path(k key) string {
	return filepath.Join(c.dir, fmt.Sprintf("%02x", k[0]%shardCount))
}

// shard returns the stored results among which k belongs.
func (c *resultCache) shard(k key) map[key][]byte {
	shard := &c.shards[k[0]%shardCount]
	if *shard != nil {
		return *shard
	}
	*shard = map[key][]byte{}
	var data []byte
	if c.dir != "" {
		data, _ = os.ReadFile(c.path(k))
	}
	for end := len(k) + 4*c.width; len(data) >= end+crc32.Size; {
		if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
			data = data[1:]
			continue
		}
		(*shard)[key(data)], data = data[len(k):end], data[end+crc32.Size:]
	}
	return *shard
}

// get returns a result, or nil.
func (c *resultCache) get(k key) []float32 {
	stored, ok := c.shard(k)[k]
	if !ok {
		return nil
	}
	result := make([]float32, c.width)
	for i := range result {
		result[i] = math.Float32frombits(binary.LittleEndian.Uint32(stored[4*i:]))
	}
	return result
}

func (c *resultCache) put(k key, result []float32) {
	record := k[:]
	for _, x := range result {
		record = binary.LittleEndian.AppendUint32(record, math.Float32bits(x))
	}
	c.shard(k)[k] = record[len(k):]
	if c.dir == "" || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	if info, err := os.Stat(c.path(k)); err == nil && info.Size() >= shardBytes {
		_ = os.Remove(c.path(k))
	}
	if file, err := os.OpenFile(c.path(k), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_, _ = file.Write(binary.LittleEndian.AppendUint32(record, crc32.ChecksumIEEE(record)))
		_ = file.Close()
	}
}
