package spill

import (
	"encoding/binary"
	"hash/maphash"
)

// A Map keeps values by key, exactly, in a fixed amount of memory.
//
// Its entries are in a [Log], each with the position of the one before it in its
// bucket. A bucket is one word: the position of its last entry, and a Bloom
// filter of its keys, which spares nearly every new key a read.
type Map struct {
	seed    maphash.Seed
	size    int
	buckets []uint64 // nil until the first entry
	log     Log
	entry   []byte
}

const (
	filterBits  = 24
	entryHeader = 8 + 4 // the link, and the length of the key
)

// NewMap returns a map that takes eight bytes of memory for each bucket. It
// slows down, in proportion, from about ten keys a bucket.
func NewMap(buckets int) *Map {
	return &Map{seed: maphash.MakeSeed(), size: buckets}
}

func (m *Map) locate(key string) (bucket *uint64, mark uint64) {
	hash := maphash.String(m.seed, key)
	return &m.buckets[hash>>32*uint64(len(m.buckets))>>32], 1<<(uint16(hash)%filterBits) | 1<<(uint16(hash>>16)%filterBits)
}

// Put sets the value of key.
func (m *Map) Put(key, value string) error {
	if m.buckets == nil {
		m.buckets = make([]uint64, m.size)
	}
	bucket, mark := m.locate(key)
	m.entry = binary.LittleEndian.AppendUint64(m.entry[:0], *bucket>>filterBits)
	m.entry = binary.LittleEndian.AppendUint32(m.entry, uint32(len(key)))
	m.entry = append(append(m.entry, key...), value...)
	link := uint64(m.log.End()) + 1 // 0 ends a chain
	*bucket = link<<filterBits | *bucket&(1<<filterBits-1) | mark
	return m.log.Append(m.entry)
}

// Get returns the value that key was last given.
func (m *Map) Get(key string) (value string, found bool, err error) {
	if m.buckets == nil {
		return "", false, nil
	}
	bucket, mark := m.locate(key)
	if *bucket&mark != mark {
		return "", false, nil
	}
	for link := *bucket >> filterBits; link != 0; {
		entry, _, err := m.log.At(int64(link - 1))
		if err != nil {
			return "", false, err
		}
		keyEnd := entryHeader + binary.LittleEndian.Uint32(entry[8:])
		if string(entry[entryHeader:keyEnd]) == key {
			return string(entry[keyEnd:]), true, nil
		}
		link = binary.LittleEndian.Uint64(entry)
	}
	return "", false, nil
}

// Close ends the map's use.
func (m *Map) Close() { m.log.Close() }
