package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// parseSplitter returns the step that cuts text into words.
func parseSplitter(step gjson.Result) (func(string) []string, error) {
	kind := step.Get("type").Str
	switch {
	case kind == "Sequence" && step.Get("pretokenizers.#").Int() == 1:
		return parseSplitter(step.Get("pretokenizers.0"))
	case kind == "BertPreTokenizer":
		return splitAtPunctuation, nil
	case kind == "Metaspace" && isUsualMetaspace(step):
		return splitAtSpaces, nil
	}
	return nil, unsupported("pre-tokenizer", kind)
}

// spaceMark stands for a space, and starts each word of a Unigram vocabulary.
const spaceMark = "▁"

func isUsualMetaspace(step gjson.Result) bool {
	scheme := step.Get("prepend_scheme").Str
	return step.Get("replacement").Str == spaceMark && (scheme == "" || scheme == "always") &&
		step.Get("add_prefix_space").Type != gjson.False && step.Get("split").Type != gjson.False
}

func splitAtSpaces(text string) []string {
	if text == "" {
		return nil
	}
	words := strings.Split(strings.TrimPrefix(strings.ReplaceAll(text, " ", spaceMark), spaceMark), spaceMark)
	for i := range words {
		words[i] = spaceMark + words[i]
	}
	return words
}

func splitAtPunctuation(text string) (words []string) {
	for field := range strings.FieldsSeq(text) {
		for field != "" {
			end := strings.IndexFunc(field, isPunctuation)
			if end < 0 {
				end = len(field)
			} else if end == 0 {
				_, end = utf8.DecodeRuneInString(field)
			}
			words, field = append(words, field[:end]), field[end:]
		}
	}
	return words
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}
