package tokenizer

import (
	"errors"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// A wordPiece vocabulary takes the longest piece that starts what is left of a word.
type wordPiece struct {
	pieces      map[string]int32
	prefix      string // of each piece but a word's first
	longestWord int    // in characters
	unknown     int32
}

func parseWordPiece(model map[string]gjson.Result, special map[string]int32) (*wordPiece, error) {
	w := &wordPiece{
		pieces: map[string]int32{}, prefix: model["continuing_subword_prefix"].Str,
		longestWord: int(model["max_input_chars_per_word"].Int()),
	}
	for text, id := range model["vocab"].ForEach {
		w.pieces[text.Str] = int32(id.Int())
	}
	var ok bool
	if w.unknown, ok = w.pieces[model["unk_token"].Str]; !ok {
		return nil, errors.New("it has no token for unknown text")
	}
	for text := range special {
		delete(w.pieces, text)
	}
	return w, nil
}

func (w *wordPiece) appendWord(ids []int32, word string) []int32 {
	if utf8.RuneCountInString(word) > w.longestWord {
		return append(ids, w.unknown)
	}
	from := len(ids)
	for prefix := ""; word != ""; prefix = w.prefix {
		id, length := w.longestPiece(prefix, word)
		if length == 0 {
			return append(ids[:from], w.unknown)
		}
		ids, word = append(ids, id), word[length:]
	}
	return ids
}

func (w *wordPiece) longestPiece(prefix, word string) (id int32, length int) {
	marked := prefix + word
	for length = len(word); length > 0; length-- {
		if id, ok := w.pieces[marked[:len(prefix)+length]]; ok {
			return id, length
		}
	}
	return 0, 0
}
