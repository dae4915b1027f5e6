// Package tinymodel writes BERT models of one layer, whose answers a test chooses.
package tinymodel

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Labels are a classifier's outputs, in order.
var Labels = []string{"entailment", "neutral", "contradiction"}

const (
	// hidden has two numbers for each sense, of opposite signs, so that a layer norm keeps senses apart.
	hidden    = 64
	senses    = hidden / 2
	positions = 512
)

// Classifier writes a model that gives the label usual, unless its input has a word
// of triggers, which maps words in lower case to labels.
func Classifier(dir, usual string, triggers map[string]string) error {
	words := map[string]int{}
	for word, label := range triggers {
		words[word] = slices.Index(Labels, label)
	}
	if !slices.Contains(Labels, usual) || slices.Contains(slices.Collect(maps.Values(words)), -1) {
		return fmt.Errorf("the labels are %v", Labels)
	}
	w := encoderWeights(words)
	// Attention is even, so these bring the mean of all words to the first token.
	for _, name := range []string{"encoder.layer.0.attention.self.value", "encoder.layer.0.attention.output.dense", "pooler.dense"} {
		w.linear(name, hidden, func(row []float32, i int) { row[i] = 1 })
	}
	w.linear("classifier", len(Labels), func(row []float32, i int) { row[2*i] = 20 })
	w["classifier.bias"].values[slices.Index(Labels, usual)] = 8
	return write(dir, "BertForSequenceClassification", words, w)
}

// Encoder writes a model for which texts are close if they have words of the same
// groups. Words are in lower case, and it takes no notice of others.
func Encoder(dir string, groups [][]string) error {
	if len(groups) >= senses {
		return errors.New("too many groups of words")
	}
	words := map[string]int{"[CLS]": senses - 1} // so that no vector is zero
	for sense, group := range groups {
		for _, word := range group {
			words[word] = sense
		}
	}
	return write(dir, "BertModel", words, encoderWeights(words))
}

func vocabularyOf(words map[string]int) map[string]int {
	ids := map[string]int{}
	for _, token := range append(strings.Fields("[PAD] [UNK] [CLS] [SEP]"), slices.Sorted(maps.Keys(words))...) {
		if _, seen := ids[token]; !seen {
			ids[token] = len(ids)
		}
	}
	return ids
}

type tensor struct {
	shape  []int
	values []float32
}

type weights map[string]tensor

func (w weights) matrix(name string, rows int) []float32 {
	w[name+".weight"] = tensor{[]int{rows, hidden}, make([]float32, rows*hidden)}
	return w[name+".weight"].values
}

func (w weights) linear(name string, rows int, fill func(row []float32, i int)) {
	values := w.matrix(name, rows)
	for i := range rows {
		fill(values[i*hidden:], i)
	}
	w[name+".bias"] = tensor{[]int{rows}, make([]float32, rows)}
}

// encoderWeights returns an encoder that passes each word's sense through.
func encoderWeights(words map[string]int) weights {
	const layer = "encoder.layer.0."
	w, ids := weights{}, vocabularyOf(words)
	embeddings := w.matrix("embeddings.word_embeddings", len(ids))
	for word, sense := range words {
		copy(embeddings[ids[word]*hidden+2*sense:], []float32{1, -1})
	}
	w.matrix("embeddings.position_embeddings", positions)
	w.matrix("embeddings.token_type_embeddings", 2)
	for name := range strings.FieldsSeq("attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense output.dense") {
		w.linear(layer+name, hidden, func([]float32, int) {})
	}
	for _, name := range []string{"embeddings.", layer + "attention.output.", layer + "output."} {
		w[name+"LayerNorm.weight"] = tensor{[]int{hidden}, slices.Repeat([]float32{1}, hidden)}
		w[name+"LayerNorm.bias"] = tensor{[]int{hidden}, make([]float32, hidden)}
	}
	return w
}

func (w weights) safetensors() ([]byte, error) {
	header := map[string]any{}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(w)) {
		start := len(data)
		for _, x := range w[name].values {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
		}
		header[name] = map[string]any{"dtype": "F32", "shape": w[name].shape, "data_offsets": []int{start, len(data)}}
	}
	text, err := json.Marshal(header)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data), err
}

const configFormat = `{"architectures": [%q], "model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 1,
"hidden_size": %d, "intermediate_size": %[2]d, "max_position_embeddings": %d,
"id2label": {"0": "entailment", "1": "neutral", "2": "contradiction"}}
`

const tokenizerFormat = `{
"added_tokens": [{"id": 1, "content": "[UNK]", "special": true}, {"id": 2, "content": "[CLS]", "special": true}, {"id": 3, "content": "[SEP]", "special": true}],
"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
"pre_tokenizer": {"type": "BertPreTokenizer"},
"post_processor": {"type": "TemplateProcessing",
  "single": [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "[SEP]", "type_id": 0}}],
  "pair": [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "[SEP]", "type_id": 0}},
    {"Sequence": {"id": "B", "type_id": 1}}, {"SpecialToken": {"id": "[SEP]", "type_id": 1}}],
  "special_tokens": {"[CLS]": {"ids": [2]}, "[SEP]": {"ids": [3]}}},
"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": %s}}
`

func write(dir, architecture string, words map[string]int, w weights) error {
	vocabulary, err := json.Marshal(vocabularyOf(words))
	if err != nil {
		return err
	}
	tensors, err := w.safetensors()
	if err != nil {
		return err
	}
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "config.json"), fmt.Appendf(nil, configFormat, architecture, hidden, positions), 0o644),
		os.WriteFile(filepath.Join(dir, "tokenizer.json"), fmt.Appendf(nil, tokenizerFormat, vocabulary), 0o644),
		os.WriteFile(filepath.Join(dir, "model.safetensors"), tensors, 0o644),
	)
}
