// Package tokenizer turns text into a model's token ids, as its tokenizer.json says.
// It reads the Unigram and WordPiece kinds.
//
// # Promises
//
// The ids are those of Hugging Face's tokenizers library, with two differences. Text
// that spells a special token, such as [SEP], stays text. And BERT's rules also apply to
// the rare marks and punctuation that the library's older Unicode tables lack. A file
// that asks for a step which is not known here is refused.
package tokenizer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// Tokenizer may be used from any goroutine.
type Tokenizer struct {
	normalize    func(string) string
	split        func(string) []string
	vocabulary   vocabulary
	special      map[string]int32
	single, pair []slot
}

// A vocabulary appends the ids of one word.
type vocabulary interface {
	appendWord(ids []int32, word string) []int32
}

// A slot is a place in a model's input: a special token's id, or one of the texts.
type slot struct {
	text     int // the text's index, or -1
	id, kind int32
}

// Parse reads the content of a tokenizer.json.
func Parse(data []byte) (t *Tokenizer, err error) {
	text := string(data)
	if !gjson.Valid(text) {
		return nil, errors.New("it is not JSON")
	}
	file := gjson.Parse(text).Map()
	t = &Tokenizer{special: map[string]int32{}}
	for _, added := range file["added_tokens"].Array() {
		if !added.Get("special").Bool() {
			return nil, unsupported("added word", added.Get("content").Str)
		}
		t.special[added.Get("content").Str] = int32(added.Get("id").Int())
	}
	if t.normalize, err = parseNormalizer(file["normalizer"]); err != nil {
		return nil, err
	}
	if t.split, err = parseSplitter(file["pre_tokenizer"]); err != nil {
		return nil, err
	}
	if t.single, t.pair, err = parseSlots(file["post_processor"]); err != nil {
		return nil, err
	}
	switch model := file["model"].Map(); model["type"].Str {
	case "Unigram":
		t.vocabulary, err = parseUnigram(model, t.special)
	case "WordPiece":
		t.vocabulary, err = parseWordPiece(model, t.special)
	default:
		err = unsupported("model", model["type"].Str)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func unsupported(part, name string) error {
	return fmt.Errorf("its %s %.40q is not supported", part, name)
}

func parseSlots(processor gjson.Result) (single, pair []slot, err error) {
	if kind := processor.Get("type").Str; kind != "TemplateProcessing" {
		return nil, nil, unsupported("post-processor", kind)
	}
	special := processor.Get("special_tokens").Map()
	read := func(form string) (slots []slot) {
		for _, item := range processor.Get(form).Array() {
			kind := int32(item.Get("*.type_id").Int())
			if sequence := item.Get("Sequence.id"); sequence.Exists() {
				slots = append(slots, slot{text: strings.Count(sequence.Str, "B"), kind: kind})
				continue
			}
			for _, id := range special[item.Get("SpecialToken.id").Str].Get("ids").Array() {
				slots = append(slots, slot{text: -1, id: int32(id.Int()), kind: kind})
			}
		}
		return slots
	}
	return read("single"), read("pair"), nil
}

// Encode returns the ids of text, without the special tokens around them.
func (t *Tokenizer) Encode(text string) (ids []int32) {
	for _, word := range t.split(t.normalize(strings.ToValidUTF8(text, "\uFFFD"))) {
		ids = t.vocabulary.appendWord(ids, word)
	}
	return ids
}

// Special returns the id of a special token such as [SEP].
func (t *Tokenizer) Special(token string) (id int32, ok bool) {
	id, ok = t.special[token]
	return id, ok
}

// Single returns a model's input for one encoded text, and the type of each token.
func (t *Tokenizer) Single(text []int32) (ids, types []int32) { return fill(t.single, text) }

// Pair is [Tokenizer.Single] for two texts.
func (t *Tokenizer) Pair(first, second []int32) (ids, types []int32) {
	return fill(t.pair, first, second)
}

func fill(slots []slot, texts ...[]int32) (ids, types []int32) {
	for _, s := range slots {
		if s.text < 0 {
			ids = append(ids, s.id)
		} else if s.text < len(texts) {
			ids = append(ids, texts[s.text]...)
		}
		for len(types) < len(ids) {
			types = append(types, s.kind)
		}
	}
	return ids, types
}
