package tokenizer

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citekit/citekit/testscripts/soak"
)

const (
	frame = `"added_tokens": [{"id": 0, "content": "[UNK]", "special": true}, {"id": 1, "content": "[SEP]", "special": true}],
"post_processor": {"type": "TemplateProcessing", "special_tokens": {"[SEP]": {"ids": [1]}},
  "pair": [{"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "[SEP]", "type_id": 0}}, {"Sequence": {"id": "B", "type_id": 1}}]}`

	unigramFile = `{` + frame + `, "pre_tokenizer": {"type": "Metaspace", "replacement": "▁"},
"normalizer": {"type": "Sequence", "normalizers": [{"type": "Strip", "strip_left": true, "strip_right": true}, {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "}]},
"model": {"type": "Unigram", "unk_id": 0, "vocab": [["[UNK]", 0], ["[SEP]", 0], ["▁", -1], ["▁a", -2], ["▁ab", -3], ["bc", -2], ["c", -9]]}}`

	wordPieceFile = `{` + frame + `, "pre_tokenizer": {"type": "BertPreTokenizer"},
"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 5,
  "vocab": {"[UNK]": 0, "[SEP]": 1, "a": 2, "ab": 3, "##c": 4, "$": 5, "船": 6}}}`
)

func parse(t *testing.T, file string) *Tokenizer {
	t.Helper()
	tokenizer, err := Parse([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func TestEncode(t *testing.T) {
	for file, cases := range map[string]map[string][]int32{
		unigramFile:   {"": nil, "abc": {3, 5}, " ab   a ": {4, 3}, "xyz c": {2, 0, 2, 6}, "[SEP]": {2, 0}, "a\xff": {3, 0}},
		wordPieceFile: {"ÁBc": {3, 4}, "a$a船a": {2, 5, 2, 6, 2}, "abx a": {0, 2}, "accccc": {0}, "a\u00adb": {3}, "[SEP]": {0, 0, 0}},
	} {
		for text, want := range cases {
			if got := parse(t, file).Encode(text); !slices.Equal(got, want) {
				t.Errorf("%q gives %v, want %v", text, got, want)
			}
		}
	}
}

func TestPair(t *testing.T) {
	ids, types := parse(t, unigramFile).Pair([]int32{7, 8}, []int32{9})
	if !slices.Equal(ids, []int32{7, 8, 1, 9}) || !slices.Equal(types, []int32{0, 0, 0, 1}) {
		t.Errorf("got ids %v of types %v", ids, types)
	}
}

func TestTextIsNeverASpecialToken(t *testing.T) {
	tokenizers := []*Tokenizer{parse(t, unigramFile), parse(t, wordPieceFile)}
	soak.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.OneOf(rapid.SampledFrom([]string{"[SEP]", " ", "ab", "\xc3"}), rapid.String())).Draw(t, "parts")
		for _, tokenizer := range tokenizers {
			if ids := tokenizer.Encode(strings.Join(parts, "")); slices.Contains(ids, 1) {
				t.Fatalf("got %v", ids)
			}
		}
	})
}

func TestUnknownStepsAreRefused(t *testing.T) {
	for old, changed := range map[string]string{
		`"Unigram"`: `"BPE"`, `"Strip"`: `"Precompiled"`, `"Replace"`: `"Nmt"`, `"Metaspace"`: `"ByteLevel"`, `{2,}`: `(?<=a)`,
		`"TemplateProcessing"`: `"RobertaProcessing"`, `"unk_id": 0`: `"unk_id": null`, `"special": true`: `"special": false`, `]]}}`: `]]`,
	} {
		if _, err := Parse([]byte(strings.Replace(unigramFile, old, changed, 1))); err == nil {
			t.Errorf("a file with %s is taken", changed)
		}
	}
}
