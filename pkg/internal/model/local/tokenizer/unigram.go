package tokenizer

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// A unigram vocabulary cuts a word into the pieces whose scores have the highest sum.
type unigram struct {
	pieces  map[string]piece
	longest int // in bytes
	unknown piece
}

type piece struct {
	id    int32
	score float64
}

// unknownPenalty is how far an unknown character scores below the rarest piece.
const unknownPenalty = 10

func parseUnigram(model map[string]gjson.Result, special map[string]int32) (*unigram, error) {
	if model["byte_fallback"].Bool() {
		return nil, unsupported("option", "byte_fallback")
	}
	const bytesPerEntry = 64 // roughly, to size the map
	u := &unigram{pieces: make(map[string]piece, len(model["vocab"].Raw)/bytesPerEntry)}
	var id int32
	var lowest float64
	for _, entry := range model["vocab"].ForEach {
		text, score := entry.Get("0").Str, entry.Get("1").Num
		if _, isSpecial := special[text]; !isSpecial {
			u.pieces[text] = piece{id, score}
		}
		id, lowest, u.longest = id+1, min(lowest, score), max(u.longest, len(text))
	}
	if len(u.pieces) == 0 || model["unk_id"].Type != gjson.Number {
		return nil, errors.New("it has no vocabulary, or no token for unknown text")
	}
	u.unknown = piece{int32(model["unk_id"].Int()), lowest - unknownPenalty}
	return u, nil
}

// appendWord finds the best cut by the Viterbi algorithm.
func (u *unigram) appendWord(ids []int32, word string) []int32 {
	// best[n] is the last piece of the best cut of word[:n].
	best := make([]struct {
		total  float64
		length int
		id     int32
	}, len(word)+1)
	for start, r := range word {
		first := start + utf8.RuneLen(r)
		for end := first; end <= max(first, min(len(word), start+u.longest)); end++ {
			p, known := u.pieces[word[start:end]]
			if !known && end > first {
				continue
			} else if !known {
				p = u.unknown
			}
			if total, last := best[start].total+p.score, &best[end]; last.length == 0 || total > last.total {
				last.total, last.length, last.id = total, end-start, p.id
			}
		}
	}
	from := len(ids)
	for end := len(word); end > 0; end -= best[end].length {
		// A run of unknown characters is one token.
		if id := best[end].id; id != u.unknown.id || len(ids) == from || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[from:])
	return ids
}
