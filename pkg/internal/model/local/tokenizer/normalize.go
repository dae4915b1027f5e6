package tokenizer

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"
)

func parseNormalizer(step gjson.Result) (func(string) string, error) {
	switch kind := step.Get("type").Str; kind {
	case "", "Sequence":
		return parseNormalizers(step.Get("normalizers").Array())
	case "Strip":
		left, right := step.Get("strip_left").Bool(), step.Get("strip_right").Bool()
		return func(text string) string {
			if left {
				text = strings.TrimLeftFunc(text, unicode.IsSpace)
			}
			if right {
				text = strings.TrimRightFunc(text, unicode.IsSpace)
			}
			return text
		}, nil
	case "Replace":
		expression, content := cmp.Or(step.Get("pattern.Regex").Str, regexp.QuoteMeta(step.Get("pattern.String").Str)), step.Get("content").Str
		pattern, err := regexp.Compile(expression)
		if err != nil {
			return nil, unsupported("pattern", expression)
		}
		return func(text string) string { return pattern.ReplaceAllLiteralString(text, content) }, nil
	case "Precompiled":
		characters, err := parseCharacterMap(step.Get("precompiled_charsmap").Str)
		return characters.normalize, err
	case "BertNormalizer":
		lower, accents := step.Get("lowercase").Bool(), step.Get("strip_accents")
		return bertNormalizer{
			clean: step.Get("clean_text").Bool(), spaceIdeographs: step.Get("handle_chinese_chars").Bool(),
			stripAccents: accents.Bool() || accents.Type == gjson.Null && lower, lower: lower,
		}.normalize, nil
	default:
		return nil, unsupported("normalizer", kind)
	}
}

func parseNormalizers(list []gjson.Result) (_ func(string) string, err error) {
	steps := make([]func(string) string, len(list))
	for i, step := range list {
		if steps[i], err = parseNormalizer(step); err != nil {
			return nil, err
		}
	}
	return func(text string) string {
		for _, step := range steps {
			text = step(text)
		}
		return text
	}, nil
}

type bertNormalizer struct{ clean, spaceIdeographs, stripAccents, lower bool }

// ideographs are the characters that BERT takes as one word each.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func (b bertNormalizer) normalize(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case b.clean && (r == '\t' || r == '\n' || r == '\r'):
			out.WriteByte(' ')
		case b.clean && (r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)):
		case b.spaceIdeographs && unicode.Is(ideographs, r):
			out.WriteString(" " + string(r) + " ")
		default:
			out.WriteRune(r)
		}
	}
	text = out.String()
	if b.stripAccents {
		text = strings.Map(dropAccent, norm.NFD.String(text))
	}
	if b.lower {
		text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307")) // the one letter that becomes two
	}
	return text
}

func dropAccent(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}
