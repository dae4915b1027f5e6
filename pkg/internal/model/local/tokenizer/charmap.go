package tokenizer

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A characterMap is SentencePiece's table of replacements. It is stored as the size
// of a double-array trie, the trie's 32-bit units, and the replacements, each
// ended by a zero byte.
type characterMap struct {
	trie         []byte
	replacements string
}

func parseCharacterMap(encoded string) (characterMap, error) {
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
		return characterMap{}, errors.New("its character map is damaged")
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return characterMap{data[4:end], string(data[end:])}, nil
}

// normalize replaces a short grapheme as a whole, and any other by its characters,
// since that is what the reference does.
func (m characterMap) normalize(text string) string {
	const longestGrapheme = 5
	var out strings.Builder
	for clusters := graphemes.FromString(text); clusters.Next(); {
		cluster := clusters.Value()
		if replacement, ok := m.lookup(cluster); ok && len(cluster) <= longestGrapheme {
			out.WriteString(replacement)
			continue
		}
		for _, r := range cluster {
			if replacement, ok := m.lookup(string(r)); ok {
				out.WriteString(replacement)
			} else {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

// lookup returns the replacement for the shortest prefix of key that has one.
func (m characterMap) lookup(key string) (string, bool) {
	const isValue, hasValue, label = 1 << 31, 1 << 8, 0xFF
	node := childOffset(m.unit(0))
	for i := 0; i < len(key) && key[i] != 0; i++ {
		node ^= uint32(key[i])
		unit := m.unit(node)
		if unit&(isValue|label) != uint32(key[i]) {
			break
		}
		if node ^= childOffset(unit); unit&hasValue != 0 {
			start := min(int(m.unit(node)&^isValue), len(m.replacements))
			replacement, _, ok := strings.Cut(m.replacements[start:], "\x00")
			return replacement, ok
		}
	}
	return "", false
}

func (m characterMap) unit(index uint32) uint32 {
	if index >= uint32(len(m.trie)/4) {
		return 0
	}
	return binary.LittleEndian.Uint32(m.trie[4*index:])
}

// childOffset reads the top 22 bits of a unit, which bit 9 scales by 256.
func childOffset(unit uint32) uint32 { return unit >> 10 << (unit >> 9 & 1 * 8) }
