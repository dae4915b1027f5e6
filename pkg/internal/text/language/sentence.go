package language

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MayRunOn is a quick test that spares most full stops the telling of a language.
func MayRunOn(before string) bool {
	const longestOrdinal = len("100.")
	before = strings.TrimRight(before, " ")
	last := strings.TrimLeft(before[strings.LastIndexByte(before, ' ')+1:], `("„«`)
	if len(last) <= longestOrdinal {
		return true
	}
	for _, v := range vocabularies() {
		if v.abbreviations[last] {
			return true
		}
	}
	return false
}

// RunsOn reports whether the full stop between two texts only ends an
// abbreviation, an initial or a German ordinal.
func (v *Vocabulary) RunsOn(before, after string) bool {
	const reach = 40
	words, following := strings.Fields(before[max(0, len(before)-reach):]), strings.Fields(after[:min(len(after), reach)])
	if len(words) == 0 || len(following) == 0 {
		return false
	}
	last, next := strings.TrimLeft(words[len(words)-1], `("„«`), strings.ToLower(following[0])
	if first, _ := utf8.DecodeRuneInString(following[0]); unicode.IsUpper(first) && v.IsCommon(next) {
		return false // "5 Mio. Die Fähre"
	}
	stem := strings.TrimSuffix(last, ".")
	if first, size := utf8.DecodeRuneInString(stem); v.abbreviations[last] || size == len(stem) && unicode.IsUpper(first) {
		return true
	}
	if v.Language != German || stem == "" || len(stem) > 3 || strings.Trim(stem, "0123456789") != "" {
		return false
	}
	articles := strings.Fields("am im vom zum zur beim der die das dem den des ihr ihrem ihren sein seinem seinen")
	return Month(v.Meaning(strings.TrimRight(next, ".,"))) != 0 || Month(v.Meaning(next)) != 0 ||
		len(words) > 1 && slices.Contains(articles, strings.ToLower(words[len(words)-2]))
}

var months = []string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}

// Month returns the number of the month that a meaning names, or 0.
func Month(meaning string) int { return 1 + slices.Index(months, meaning) }
