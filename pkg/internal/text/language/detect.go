package language

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/citekit/citekit/pkg/internal/text/terms"
)

type latinLanguage struct {
	name Language
	// stopWords are frequent words that the others seldom use.
	stopWords string
}

var latinLanguages = []latinLanguage{
	{English, "the and of is was that with for are by has have from were which this to"},
	{German, "der die das und ist nicht mit von den dem ein eine für auf wurde sich im zu"},
	{French, "le les et est des une du dans pour qui sur avec au été sont aux"},
	{Spanish, "el los las y del por con una para es fue más se su al"},
	{Italian, "il gli della di che è non sono nel alla dei delle"},
	{Portuguese, "os da não em uma foi com ao são mais na pelo pela"},
	{Dutch, "het een van zijn voor niet op met werd aan ook"},
	{"a Nordic language", "och og att är er på som för till til av af det"},
	{"Polish", "się nie jest na że przez oraz jako od w z"},
}

// languagesByWord gives the places in latinLanguages of each word's languages.
var languagesByWord = sync.OnceValue(func() map[string][]int {
	languages := map[string][]int{}
	for i, l := range latinLanguages {
		for word := range strings.FieldsSeq(l.stopWords) {
			languages[word] = append(languages[word], i)
		}
	}
	return languages
})

const sampleBytes = 4000

// Of names the language or the script of a text, or returns "" when fewer than
// least words tell.
func Of(text string, least int) Language {
	text = text[:min(len(text), sampleBytes)]
	lower := strings.ToLower(text)
	if script := scriptOf(lower); script != "" {
		return script
	}
	hits := make([]int, len(latinLanguages))
	for word := range terms.Words(lower) {
		for _, i := range languagesByWord()[word] {
			hits[i]++
		}
	}
	// English is the default, so another language must clearly outweigh it.
	switch most := slices.Max(hits); {
	case most >= least && most > 2*hits[0]:
		found := latinLanguages[slices.Index(hits, most)].name
		if closest, count := closestTo(text); found.IsKnown() && count > found.wordsIn(text) {
			return closest
		}
		return found
	case hits[0] >= least:
		return English
	}
	// A short text may have only words that several languages share.
	if closest, count := closestTo(text); count >= max(2, least) && count > 2*hits[0] && !closest.leavesEnglish(lower) {
		return closest
	}
	return ""
}

// Fits reports whether a text that seems to be in another language may as well be
// in this one, as a short Spanish sentence may be Portuguese.
func (l Language) Fits(text string, seeming Language) bool {
	switch {
	case l.IsUnspaced() || seeming.IsUnspaced():
		return l == seeming || l == Japanese && seeming == Chinese && !strings.ContainsAny(text, "的了是该这为们在")
	case l.Vocabulary() == nil || seeming.Vocabulary() == nil || l == Russian || seeming == Russian:
		return l == seeming
	}
	return l.wordsIn(text) >= seeming.wordsIn(text)
}

// closestTo returns the language in Latin letters that knows most of a text's words.
func closestTo(text string) (closest Language, most int) {
	for _, l := range latinLanguages {
		if count := l.name.wordsIn(text); count > most {
			closest, most = l.name, count
		}
	}
	return closest, most
}

// wordsIn counts the words that the vocabulary has. A common word with a capital
// counts only at the start, since it may be part of a name.
func (l Language) wordsIn(text string) (count int) {
	v, first := l.Vocabulary(), true
	if v == nil {
		return 0
	}
	for word := range terms.Words(text) {
		lower := strings.ToLower(word)
		meaning := v.meanings[lower]
		if meaning == "" {
			meaning = v.meanings[lower+"."]
		}
		isSmall := v.common[lower] || meaning == "of" || meaning == "not"
		// "Million" and "metres" are English too.
		isOwn := len(lower) > 2 && meaning != "" && !strings.HasPrefix(meaning, strings.Replace(lower, "tre", "ter", 1))
		if isSmall && (first || lower == word) || !isSmall && isOwn {
			count++
		}
		first = false
	}
	return count
}

// leavesEnglish reports whether a text has a common English word that the language
// lacks, or has no common word of the language that English lacks.
func (l Language) leavesEnglish(lower string) bool {
	v, hasOwn := l.Vocabulary(), false
	for word := range terms.Words(lower) {
		known := v.common[word] || v.Has(word)
		if terms.IsCommon(word) && !known {
			return true
		}
		// A unit such as "euros" may be English too, and a lone letter may end "child's".
		isAccented := len(word) != utf8.RuneCountInString(word)
		hasOwn = hasOwn || !terms.IsCommon(word) && (v.common[word] && len(word) > 1 || known && isAccented)
	}
	return !hasOwn
}

// scriptOf returns "" for text that is mostly in Latin letters.
func scriptOf(text string) Language {
	latin, others := 0, map[Language]int{}
	for _, r := range text {
		switch {
		case r < 0x250 && unicode.IsLetter(r):
			latin++
		case r < 0x250:
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			others[Chinese] += 3 // a character says as much as several letters
		case unicode.Is(unicode.Hangul, r):
			others["Korean"] += 3
		case unicode.Is(unicode.Cyrillic, r):
			others[Russian]++
		case unicode.IsLetter(r):
			others["another script"]++
		}
	}
	script, most := Language(""), latin
	for name, letters := range others {
		if letters > most || letters == most && name < script {
			script, most = name, letters
		}
	}
	switch {
	case script == Chinese && strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }):
		return Japanese
	case script == Russian && strings.ContainsAny(text, "іїєґўјљњћђќѓәқң"):
		return "a Cyrillic script"
	}
	return script
}
