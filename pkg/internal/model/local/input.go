package local

import (
	"regexp"
	"sort"
	"strings"

	"github.com/citekit/citekit/pkg/internal/model/local/tokenizer"
	"github.com/citekit/citekit/pkg/internal/model/local/transformer"
)

// The places in a template.
const premiseMark, hypothesisMark = "{premise}", "{hypothesis}"

// input returns the tokens of a pair, with as much of the premise as fits. It
// reports false if the hypothesis leaves the premise no room.
func (d *description) input(t *tokenizer.Tokenizer, pair Pair) (in transformer.Input, ok bool) {
	if d.Template == "" {
		premise, hypothesis := t.Encode(pair.Premise), t.Encode(pair.Hypothesis)
		rest, _ := t.Pair(nil, hypothesis)
		room := d.MaxTokens - len(rest)
		in.IDs, in.Types = t.Pair(premise[:max(0, min(room, len(premise)))], hypothesis)
		return in, room > 0
	}
	if in = fillTemplate(t, d.Template, pair); len(in.IDs) <= d.MaxTokens {
		return in, true
	}
	premise := []rune(pair.Premise)
	cut := func(length int) transformer.Input {
		return fillTemplate(t, d.Template, Pair{string(premise[:length]), pair.Hypothesis})
	}
	length := sort.Search(len(premise), func(length int) bool { return len(cut(length).IDs) > d.MaxTokens }) - 1
	return cut(max(length, 0)), length > 0
}

var tokenSpelling = regexp.MustCompile(`\[\w+\]|</?\w+>`)

// fillTemplate finds the template's special tokens before it puts the texts in, so
// that a text cannot add one.
func fillTemplate(t *tokenizer.Tokenizer, template string, pair Pair) (in transformer.Input) {
	texts := strings.NewReplacer(premiseMark, pair.Premise, hypothesisMark, pair.Hypothesis)
	var ids []int32
	from := 0
	for _, at := range tokenSpelling.FindAllStringIndex(template, -1) {
		if id, ok := t.Special(template[at[0]:at[1]]); ok {
			ids = append(append(ids, t.Encode(texts.Replace(template[from:at[0]]))...), id)
			from = at[1]
		}
	}
	in.IDs, in.Types = t.Single(append(ids, t.Encode(texts.Replace(template[from:]))...))
	return in
}
